"""Numbers become words, formulas, pictures and files here."""
