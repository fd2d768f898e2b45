"""The very shoes that a kernel deals from a seed, as lists that plain Python can read."""

from simulation.baccarat.dealer import NO_HAND, deal_batch, new_dealer
from simulation.baccarat.rules import Outcome


def dealt_shoes(rules, count, seeds):
    dealer, shoes = new_dealer(rules, seeds), []
    while len(shoes) < count:
        deal_batch(dealer)
        for lane in dealer.slots.T.tolist():
            shoes.append([Outcome(slot) for slot in lane if slot != NO_HAND])
    return shoes[:count]
