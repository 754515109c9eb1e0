"""Messages as data: English now, any language later."""
