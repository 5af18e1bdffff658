"""Private forums: who may enter them, the orders posted there, and the relay that stands in for them."""
