"""From what was asked, in names and text, to typed orders. Every interface is parsed here."""
