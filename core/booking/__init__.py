"""Tables, bookings, and the conversation that makes them."""
