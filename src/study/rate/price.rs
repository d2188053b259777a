//! What the books charge for strength: a least-squares line through the logarithms of prices.

use super::PriceVerdict;

const LEAST_SHIPS: usize = 5;

#[derive(Clone, Copy, Debug)]
pub struct PriceLine {
    /// The means of the ratings, and of the prices' logarithms.
    centre: (f64, f64),
    slope: f64,
    /// Half of the ships cost between these two multiples of the line.
    pub middle_half: [f64; 2],
    /// The share of the variance in the prices' logarithms that rating explains.
    pub explained: f64,
    pub ships: usize,
}

impl PriceLine {
    /// Of ratings and prices. A line that would fall is taken as level, since strength is not worth less than nothing.
    pub fn fit(ships: impl Iterator<Item = (f64, Option<i64>)>) -> Option<Self> {
        let priced = ships.filter_map(|(rating, price)| Some((rating, libm::log(price.filter(|&it| it > 0)? as f64))));
        let points: Vec<(f64, f64)> = Some(priced.collect()).filter(|it: &Vec<_>| it.len() >= LEAST_SHIPS)?;
        let mean =
            |of: &dyn Fn(f64, f64) -> f64| points.iter().map(|&(x, y)| of(x, y)).sum::<f64>() / points.len() as f64;
        let (x0, y0) = (mean(&|x, _| x), mean(&|_, y| y));
        let together = mean(&|x, y| (x - x0) * (y - y0)).max(0.0);
        let slope = together / mean(&|x, _| (x - x0) * (x - x0)).max(f64::EPSILON);
        let explained = slope * together / mean(&|_, y| (y - y0) * (y - y0)).max(f64::EPSILON);
        let mut multiples: Vec<_> = points.iter().map(|(x, y)| libm::exp(y - y0 - slope * (x - x0))).collect();
        multiples.sort_by(f64::total_cmp);
        let quarter = multiples.len() / 4;
        let middle_half = [multiples[quarter], multiples[multiples.len() - 1 - quarter]];
        Some(Self { centre: (x0, y0), slope, middle_half, explained, ships: points.len() })
    }

    fn exactly_at(&self, rating: f64) -> f64 {
        libm::exp(self.centre.1 + self.slope * (rating - self.centre.0))
    }

    pub fn at(&self, rating: f64) -> i64 {
        two_figures(self.exactly_at(rating))
    }

    /// What the middle half of the books' ships would cost at this rating.
    pub fn range(&self, rating: f64) -> [i64; 2] {
        self.middle_half.map(|multiple| two_figures(multiple * self.exactly_at(rating)))
    }

    pub fn judge(&self, rating: f64, price: i64) -> PriceVerdict {
        match self.range(rating) {
            [low, _] if price < low => PriceVerdict::Cheap,
            [_, high] if price > high => PriceVerdict::Expensive,
            _ => PriceVerdict::Fair,
        }
    }
}

fn two_figures(price: f64) -> i64 {
    let unit = 10_i64.pow((price as i64).max(10).ilog10() - 1);
    (price / unit as f64).round() as i64 * unit
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_runs_through_the_middle_of_prices_that_scatter() {
        // The price doubles every 100 points, and ships cost half or twice that.
        let ships = [(1_400.0, 50_000), (1_500.0, 100_000), (1_600.0, 200_000)];
        let ships = ships.into_iter().flat_map(|(rating, price)| [price / 2, price * 2].map(|it| (rating, Some(it))));
        let line = PriceLine::fit(ships.chain([(1_900.0, None), (1_900.0, Some(0))])).unwrap();
        assert_eq!((line.at(1_700.0), line.range(1_500.0), line.ships), (400_000, [50_000, 200_000], 6));
        assert!((line.explained - 0.4).abs() < 1e-9);
        let judged = [49_000, 200_000, 201_000].map(|price| line.judge(1_500.0, price));
        assert_eq!(judged, [PriceVerdict::Cheap, PriceVerdict::Fair, PriceVerdict::Expensive]);
    }

    #[test]
    fn a_stronger_ship_is_never_told_to_cost_less() {
        let line = PriceLine::fit((1..=6).map(|it| (f64::from(it), Some(100_000 / i64::from(it))))).unwrap();
        assert_eq!((line.at(1.0), line.explained), (line.at(6.0), 0.0));
    }
}
