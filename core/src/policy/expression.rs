//! A type-checked condition, over variables of type `V`.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
}

impl Comparison {
    pub const SIGNS: [(&'static str, Self); 6] = [
        ("<", Self::Less),
        ("<=", Self::AtMost),
        (">", Self::Greater),
        (">=", Self::AtLeast),
        ("==", Self::Equal),
        ("!=", Self::Unequal),
    ];

    /// The same comparison, with its sides swapped.
    pub fn flipped(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
            same => same,
        }
    }

    pub fn holds(self, left: f64, right: f64) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Greater => left > right,
            Self::AtLeast => left >= right,
            Self::Equal => left == right,
            Self::Unequal => left != right,
        }
    }
}

/// Truth is 1 and falsehood 0. The parser has checked that the kinds fit.
#[derive(Clone, Debug, PartialEq)]
pub enum Expression<V> {
    Constant(f64),
    Variable(V),
    Not(Box<Self>),
    And(Box<[Self; 2]>),
    Or(Box<[Self; 2]>),
    Compare(Comparison, Box<[Self; 2]>),
    Add(Box<[Self; 2]>),
    Subtract(Box<[Self; 2]>),
    Multiply(Box<[Self; 2]>),
    Min(Box<[Self; 2]>),
    Max(Box<[Self; 2]>),
}

impl<V> Expression<V> {
    pub const ALWAYS: Self = Self::Constant(1.0);

    pub fn holds(&self, value_of: &impl Fn(&V) -> f64) -> bool {
        self.value(value_of) == 1.0
    }

    #[inline(always)]
    pub fn value(&self, value_of: &impl Fn(&V) -> f64) -> f64 {
        match self {
            Self::Constant(value) => *value,
            Self::Variable(variable) => value_of(variable),
            _ => self.value_of_operator(value_of),
        }
    }

    fn value_of_operator(&self, value_of: &impl Fn(&V) -> f64) -> f64 {
        match self {
            Self::Constant(_) | Self::Variable(_) => self.value(value_of),
            Self::Not(inner) => (!inner.holds(value_of)).into(),
            Self::And(pair) => (pair[0].holds(value_of) && pair[1].holds(value_of)).into(),
            Self::Or(pair) => (pair[0].holds(value_of) || pair[1].holds(value_of)).into(),
            Self::Compare(comparison, pair) => {
                comparison.holds(pair[0].value(value_of), pair[1].value(value_of)).into()
            }
            Self::Add(pair) => pair[0].value(value_of) + pair[1].value(value_of),
            Self::Subtract(pair) => pair[0].value(value_of) - pair[1].value(value_of),
            Self::Multiply(pair) => pair[0].value(value_of) * pair[1].value(value_of),
            Self::Min(pair) => pair[0].value(value_of).min(pair[1].value(value_of)),
            Self::Max(pair) => pair[0].value(value_of).max(pair[1].value(value_of)),
        }
    }

    /// Its value, if no variable can change that.
    pub fn constant(&self) -> Option<f64> {
        if let Self::Constant(value) = self { Some(*value) } else { None }
    }

    /// This and `other` joined by an operator, such as `Expression::Add`, and worked out as far as they are constant.
    pub fn join(self, operator: fn(Box<[Self; 2]>) -> Self, other: Self) -> Self {
        operator(Box::new([self, other])).simplified()
    }

    /// Its truth, if no variable can change that.
    pub fn settled(&self) -> Option<bool> {
        self.constant().map(|value| value == 1.0)
    }

    /// Replaces each variable, and works out whatever that leaves constant.
    pub fn substitute<W>(&self, replace: &mut impl FnMut(&V) -> Expression<W>) -> Expression<W> {
        let mut both = |pair: &[Self; 2]| Box::new([pair[0].substitute(replace), pair[1].substitute(replace)]);
        match self {
            Self::Constant(value) => Expression::Constant(*value),
            Self::And(pair) => Expression::And(both(pair)),
            Self::Or(pair) => Expression::Or(both(pair)),
            Self::Compare(comparison, pair) => Expression::Compare(*comparison, both(pair)),
            Self::Add(pair) => Expression::Add(both(pair)),
            Self::Subtract(pair) => Expression::Subtract(both(pair)),
            Self::Multiply(pair) => Expression::Multiply(both(pair)),
            Self::Min(pair) => Expression::Min(both(pair)),
            Self::Max(pair) => Expression::Max(both(pair)),
            Self::Not(inner) => Expression::Not(Box::new(inner.substitute(replace))),
            Self::Variable(variable) => replace(variable),
        }
        .simplified()
    }

    fn simplified(self) -> Self {
        let operands = self.operands();
        if !operands.is_empty() && operands.iter().all(|operand| matches!(operand, Self::Constant(_))) {
            return Self::Constant(self.value(&|_| 0.0));
        }
        // `false` decides an `and`, and `true` an `or`; the opposite constant drops out.
        let (pair, decisive) = match self {
            Self::And(pair) if pair.iter().any(|operand| operand.settled().is_some()) => (pair, false),
            Self::Or(pair) if pair.iter().any(|operand| operand.settled().is_some()) => (pair, true),
            other => return other,
        };
        let [left, right] = *pair;
        let (constant, other) = if left.settled().is_some() { (left, right) } else { (right, left) };
        if constant.settled() == Some(decisive) { constant } else { other }
    }

    fn operands(&self) -> &[Self] {
        match self {
            Self::Constant(_) | Self::Variable(_) => &[],
            Self::Not(inner) => std::slice::from_ref(inner),
            Self::And(pair)
            | Self::Or(pair)
            | Self::Compare(_, pair)
            | Self::Add(pair)
            | Self::Subtract(pair)
            | Self::Multiply(pair)
            | Self::Min(pair)
            | Self::Max(pair) => &**pair,
        }
    }

    pub fn variables(&self) -> Vec<&V> {
        let mut found = Vec::new();
        self.add_variables(&mut found);
        found
    }

    fn add_variables<'e>(&'e self, found: &mut Vec<&'e V>) {
        match self {
            Self::Variable(variable) => found.push(variable),
            _ => self.operands().iter().for_each(|operand| operand.add_variables(found)),
        }
    }

    /// The parts that must all hold.
    pub fn into_conjuncts(self) -> Vec<Self> {
        match self {
            Self::And(pair) => pair.into_iter().flat_map(Self::into_conjuncts).collect(),
            other => vec![other],
        }
    }
}
