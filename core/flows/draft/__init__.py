"""What a new booking and a change share: filling a draft, and asking for the rest."""
