"""The maps of Hoenn and Kanto, and single steps on them."""
