"""`maitre chat`: the terminal adapter, joined to a worker."""
