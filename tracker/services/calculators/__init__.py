"""The Pro Test and edge calculators, and the skill that they reckon with."""
