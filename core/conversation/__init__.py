"""Who is heard, what their words mean here, and what their taps do."""
