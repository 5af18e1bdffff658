"""IMAP in, SMTP out, and the tokens that tell who wrote."""
