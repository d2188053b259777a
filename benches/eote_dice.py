"""Checks a second of the Python package `eote-dice`, on the pool that `cargo bench` rolls.

    pip install eote-dice && python benches/eote_dice.py
"""

import timeit

from dice import DicePool

ROLLS = 20_000

pool = DicePool.from_string("yggppk")
seconds = min(timeit.repeat(pool.roll, number=ROLLS, repeat=5))
print(f"eote-dice: {ROLLS / seconds:,.0f} checks a second")
