"""The maps of Johto and Kanto, and what stands on them."""
