"""Forums, as an ordinary member's program meets them."""
