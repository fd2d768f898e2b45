"""Importers, exports and the audit bundle."""
