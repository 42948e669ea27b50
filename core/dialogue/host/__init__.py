"""The words of `/host`, parsed as commands. Names and notes stay as typed, and no word is passed over."""
