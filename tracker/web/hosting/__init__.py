"""Putting the app on the network: the server, its addresses and its certificates."""
