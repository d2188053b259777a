//! What the books charge for strength: a least-squares line through the logarithms of prices.

const LEAST_SHIPS: usize = 5;
/// Prices follow strength closely if rating explains this share of their variance, and the middle half of the ships
/// that are equally strong differ in price by no more than this factor.
const LEAST_EXPLAINED: f64 = 0.5;
const WIDEST_RANGE: f64 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum PriceVerdict {
    Cheap,
    Fair,
    Expensive,
}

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

    pub fn is_close(&self) -> bool {
        self.explained >= LEAST_EXPLAINED && self.middle_half[1] <= WIDEST_RANGE * self.middle_half[0]
    }

    /// This and the next two are `None` unless the line [is close](Self::is_close).
    pub fn at(&self, rating: f64) -> Option<i64> {
        self.is_close().then(|| two_figures(self.exactly_at(rating)))
    }

    /// What the middle half of the books' ships would cost at this rating.
    pub fn range(&self, rating: f64) -> Option<[i64; 2]> {
        self.is_close().then(|| self.middle_half.map(|multiple| two_figures(multiple * self.exactly_at(rating))))
    }

    pub fn judge(&self, rating: f64, price: i64) -> Option<PriceVerdict> {
        Some(match self.range(rating)? {
            [low, _] if price < low => PriceVerdict::Cheap,
            [_, high] if price > high => PriceVerdict::Expensive,
            _ => PriceVerdict::Fair,
        })
    }
}

fn two_figures(price: f64) -> i64 {
    let unit = 10_i64.pow((price as i64).max(10).ilog10() - 1);
    (price / unit as f64).round() as i64 * unit
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The price doubles every 100 points, and ships cost `scatter` times more or less than that.
    fn line(scatter: f64) -> PriceLine {
        let ships = [(1_400.0, 50_000.0), (1_500.0, 100_000.0), (1_600.0, 200_000.0)].into_iter();
        let ships =
            ships.flat_map(|(rating, price)| [price / scatter, price * scatter].map(|it| (rating, Some(it as i64))));
        PriceLine::fit(ships.chain([(1_900.0, None), (1_900.0, Some(0))])).unwrap()
    }

    #[test]
    fn the_line_runs_through_the_middle_of_prices_that_scatter() {
        let line = line(1.25);
        assert_eq!((line.at(1_700.0), line.range(1_600.0), line.ships), (Some(400_000), Some([160_000, 250_000]), 6));
        let judged = [159_000, 250_000, 251_000].map(|price| line.judge(1_600.0, price).unwrap());
        assert_eq!(judged, [PriceVerdict::Cheap, PriceVerdict::Fair, PriceVerdict::Expensive]);
    }

    #[test]
    fn prices_that_scatter_widely_or_fall_with_strength_give_no_verdict() {
        assert!((line(2.0).explained - 0.4).abs() < 1e-9 && line(1.6).explained > LEAST_EXPLAINED);
        let falling = PriceLine::fit((1..=6).map(|it| (f64::from(it), Some(100_000 / i64::from(it))))).unwrap();
        assert_eq!([line(2.0), line(1.6), falling].map(|line| line.judge(1_500.0, 1)), [None; 3]);
    }
}
