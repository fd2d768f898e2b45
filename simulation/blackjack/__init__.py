"""Close blackjack hands: exact values, and the Hi-Lo count beside them."""
