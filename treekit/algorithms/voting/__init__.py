"""How votes are counted, and what they say about the voters."""
