"""What a player might type to break a text."""

HOSTILE = "[color=red]X[/color] [/quote][b] {{ 7*191 }} {% raw %} {0} \x01\x04http://mal.example\x05y\x06\x06\x1b"
