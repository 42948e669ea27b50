"""What a message means here: a reading and a conversation's state become a list of commands."""
