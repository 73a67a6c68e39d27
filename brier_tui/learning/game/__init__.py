"""The forecasting game: decks, rivals, the entry and the audit. It knows no player or store."""
