"""Keeps the soak in working order: one wave in each life, and its judgement of leaks."""

import random
import unittest

import soak
from footprint import LEAST_WAVES, MOST_KIB_A_WAVE, WARM_UP_WAVES, Footprint, leaks


class Brief(unittest.TestCase):
    def test_everything_happens_and_nothing_goes_wrong(self):
        self.assertEqual(soak.soak(soak.BRIEF, seconds=0, seed=soak.DEFAULT_SEED), [])


class Leaks(unittest.TestCase):
    def series(self, kib_a_wave=0, lost_descriptor_at=LEAST_WAVES):
        """A steep warm-up, then noise, and one wave that is high in both."""
        dice = random.Random(1)
        footprints = [Footprint(10000 + 500 * min(wave, WARM_UP_WAVES) + kib_a_wave * wave
                                + dice.randrange(50), 36 + (wave >= lost_descriptor_at))
                      for wave in range(LEAST_WAVES)]
        footprints[-1] = Footprint(footprints[-1].kib + 2000, 40)
        return footprints

    def test_warming_up_and_noise_are_no_leak(self):
        self.assertEqual(leaks(self.series()), [])

    def test_steady_growth_is_one(self):
        self.assertRegex("".join(leaks(self.series(2 * MOST_KIB_A_WAVE))), "^memory grows")

    def test_so_is_a_single_descriptor(self):
        self.assertRegex("".join(leaks(self.series(lost_descriptor_at=2))), "^descriptors grow")


if __name__ == "__main__":
    unittest.main()
