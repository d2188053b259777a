//! Parses and type-checks a condition.

use std::ops::Range;

use super::token::{SyntaxError, SyntaxFault, Token, TokenKind, tokenize};
use super::{Comparison, Expression};

const MAX_DEPTH: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Kind {
    #[strum(to_string = "true or false")]
    Truth,
    #[strum(to_string = "a number")]
    Number,
    #[strum(to_string = "a range band")]
    Band,
    /// From 0 to 1: a number, which is also true when it is 1.
    #[strum(to_string = "a share")]
    Share,
    #[strum(to_string = "a percentage")]
    Percentage,
}

impl Kind {
    fn serves_as(self, wanted: Self) -> bool {
        self == wanted || (self == Self::Share && matches!(wanted, Self::Truth | Self::Number))
    }
}

/// The words that a condition may use.
pub trait Vocabulary {
    type Variable;

    /// What `word`, the folded form of `token`, stands for.
    fn look_up(&self, word: &str, token: &Token<'_>) -> Result<(Expression<Self::Variable>, Kind), SyntaxFault>;
}

pub fn parse_condition<V: Vocabulary>(text: &str, vocabulary: &V) -> Result<Expression<V::Variable>, SyntaxFault> {
    parse_tokens(&tokenize(text)?, vocabulary)
}

/// `tokens` end in [`TokenKind::End`].
pub(super) fn parse_tokens<V: Vocabulary>(
    tokens: &[Token<'_>],
    vocabulary: &V,
) -> Result<Expression<V::Variable>, SyntaxFault> {
    let mut parser = Parser { tokens, next: 0, depth: 0, vocabulary };
    let condition = parser.or()?;
    parser.end()?;
    condition.into_kind(Kind::Truth)
}

/// A number, with whatever is constant in it worked out.
pub fn parse_number<V: Vocabulary>(text: &str, vocabulary: &V) -> Result<Expression<V::Variable>, SyntaxFault>
where
    V::Variable: Clone,
{
    let mut parser = Parser { tokens: &tokenize(text)?, next: 0, depth: 0, vocabulary };
    let number = parser.or()?;
    parser.end()?;
    Ok(number.into_kind(Kind::Number)?.substitute(&mut |it| Expression::Variable(it.clone())))
}

/// A condition or a number, and the condition after its `if`.
pub struct Value<V> {
    pub expression: Expression<V>,
    pub is_condition: bool,
    pub given: Option<Expression<V>>,
}

pub fn parse_value<V: Vocabulary>(text: &str, vocabulary: &V) -> Result<Value<V::Variable>, SyntaxFault> {
    let mut parser = Parser { tokens: &tokenize(text)?, next: 0, depth: 0, vocabulary };
    let value = parser.or()?;
    let given = parser.eat("if").then(|| parser.or()).transpose()?;
    parser.end()?;
    let is_condition = value.kind.serves_as(Kind::Truth);
    Ok(Value {
        expression: value.into_kind(if is_condition { Kind::Truth } else { Kind::Number })?,
        is_condition,
        given: given.map(|given| given.into_kind(Kind::Truth)).transpose()?,
    })
}

struct Typed<V> {
    expression: Expression<V>,
    kind: Kind,
    span: Range<usize>,
}

type Parsed<V> = Result<Typed<<V as Vocabulary>::Variable>, SyntaxFault>;
type Combine<V> = fn(Box<[Expression<V>; 2]>) -> Expression<V>;

impl<V> Typed<V> {
    fn into_kind(self, expected: Kind) -> Result<Expression<V>, SyntaxFault> {
        if self.kind.serves_as(expected) {
            return Ok(self.expression);
        }
        let (error, help) = match (expected, self.kind) {
            (_, Kind::Percentage) => (
                SyntaxError::Percentage,
                "write a plain number; in a policy, `hull_trauma_pct > 50` is over half the threshold",
            ),
            (Kind::Truth, found) => (SyntaxError::WrongKind { expected, found }, "compare it with something"),
            (Kind::Band, found) => {
                (SyntaxError::WrongKind { expected, found }, "the bands are close, short, medium, long and extreme")
            }
            (_, found) => return Err(SyntaxFault::new(SyntaxError::WrongKind { expected, found }, self.span)),
        };
        Err(SyntaxFault::new(error, self.span).help(help.to_owned()))
    }

    /// A share compared with 50 was surely meant to be compared with 50%.
    fn check_against_share(&self) -> Result<(), SyntaxFault> {
        match self.expression {
            Expression::Constant(number) if self.kind == Kind::Number && number > 1.0 => {
                Err(SyntaxFault::new(SyntaxError::ChanceAboveOne(number), self.span.clone()).help(format!(
                    "for a percentage, write `{number}%`; for a count of ships, use a side's `ships_lost`"
                )))
            }
            _ => Ok(()),
        }
    }
}

struct Parser<'p, V> {
    tokens: &'p [Token<'p>],
    next: usize,
    depth: usize,
    vocabulary: &'p V,
}

impl<'p, V: Vocabulary> Parser<'p, V> {
    fn peek(&self) -> &'p Token<'p> {
        &self.tokens[self.next.min(self.tokens.len() - 1)]
    }

    fn eat(&mut self, expected: &str) -> bool {
        let found = self.peek().is(expected);
        self.next += usize::from(found);
        found
    }

    fn end(&self) -> Result<(), SyntaxFault> {
        match self.peek() {
            end if end.is_end() => Ok(()),
            sign if sign.is("=") => Err(sign.unexpected("a comparison").help("write `==`".to_owned())),
            other => Err(other.unexpected("`and`, `or` or the end of the line")),
        }
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Parsed<V>) -> Parsed<V> {
        if self.depth == MAX_DEPTH {
            return Err(self.peek().fault(SyntaxError::TooDeep(MAX_DEPTH)));
        }
        self.depth += 1;
        let inner = parse(self);
        self.depth -= 1;
        inner
    }

    /// Operands of one `kind`, joined from the left by any of `operators`.
    fn chain(
        &mut self,
        operators: &[(&str, Combine<V::Variable>)],
        kind: Kind,
        operand: fn(&mut Self) -> Parsed<V>,
    ) -> Parsed<V> {
        let mut left = operand(self)?;
        while let Some((sign, combine)) = operators.iter().find(|(sign, _)| self.eat(sign)) {
            let right = operand(self)?;
            let span = left.span.start..right.span.end;
            // One band less another is a number of bands.
            let each = if *sign == "-" && left.kind == Kind::Band { Kind::Band } else { kind };
            left = Typed { expression: combine(Box::new([left.into_kind(each)?, right.into_kind(each)?])), kind, span };
        }
        Ok(left)
    }

    fn or(&mut self) -> Parsed<V> {
        self.chain(&[("or", Expression::Or)], Kind::Truth, Self::and)
    }

    fn and(&mut self) -> Parsed<V> {
        self.chain(&[("and", Expression::And)], Kind::Truth, Self::not)
    }

    fn not(&mut self) -> Parsed<V> {
        let start = self.peek().span.start;
        if !self.eat("not") {
            return self.comparison();
        }
        let inner = self.nested(Self::not)?;
        let span = start..inner.span.end;
        Ok(Typed { expression: Expression::Not(Box::new(inner.into_kind(Kind::Truth)?)), kind: Kind::Truth, span })
    }

    fn comparison(&mut self) -> Parsed<V> {
        let left = self.sum()?;
        let Some((_, comparison)) = Comparison::SIGNS.into_iter().find(|(sign, _)| self.eat(sign)) else {
            return Ok(left);
        };
        let right = self.sum()?;
        let span = left.span.start..right.span.end;
        let equality = matches!(comparison, Comparison::Equal | Comparison::Unequal);
        let pair = match (left.kind, right.kind) {
            (Kind::Share, Kind::Percentage | Kind::Number) | (Kind::Percentage | Kind::Number, Kind::Share) => {
                left.check_against_share().and(right.check_against_share())?;
                [left.expression, right.expression]
            }
            (Kind::Band, _) | (_, Kind::Band) => [left.into_kind(Kind::Band)?, right.into_kind(Kind::Band)?],
            (Kind::Truth, _) | (_, Kind::Truth) if equality => {
                [left.into_kind(Kind::Truth)?, right.into_kind(Kind::Truth)?]
            }
            _ => [left.into_kind(Kind::Number)?, right.into_kind(Kind::Number)?],
        };
        Ok(Typed { expression: Expression::Compare(comparison, Box::new(pair)), kind: Kind::Truth, span })
    }

    fn sum(&mut self) -> Parsed<V> {
        self.chain(&[("+", Expression::Add), ("-", Expression::Subtract)], Kind::Number, Self::product)
    }

    fn product(&mut self) -> Parsed<V> {
        self.chain(&[("*", Expression::Multiply)], Kind::Number, Self::atom)
    }

    /// The brackets after `min` or `max`, with two numbers or more in them.
    fn extreme(&mut self, name: &Token<'_>) -> Parsed<V> {
        let combine = if name.is("min") { Expression::Min } else { Expression::Max };
        let mut expression = self.nested(Self::sum)?.into_kind(Kind::Number)?;
        if !self.peek().is(",") {
            return Err(self.peek().unexpected("`,` and another number"));
        }
        while self.eat(",") {
            expression = combine(Box::new([expression, self.nested(Self::sum)?.into_kind(Kind::Number)?]));
        }
        let span = name.span.start..self.peek().span.end;
        if self.eat(")") {
            Ok(Typed { expression, kind: Kind::Number, span })
        } else {
            Err(self.peek().unexpected("`)`"))
        }
    }

    fn atom(&mut self) -> Parsed<V> {
        self.eat("+");
        let token = self.peek();
        self.next += 1;
        if (token.is("min") || token.is("max")) && self.eat("(") {
            return self.extreme(token);
        }
        let (expression, kind) = match &token.kind {
            TokenKind::Sign("-") => {
                let inner = self.nested(Self::atom)?;
                let span = token.span.start..inner.span.end;
                let expression = Expression::Constant(0.0).join(Expression::Subtract, inner.into_kind(Kind::Number)?);
                return Ok(Typed { expression, kind: Kind::Number, span });
            }
            TokenKind::Number(number) => (Expression::Constant(*number), Kind::Number),
            TokenKind::Percentage(share) => (Expression::Constant(*share), Kind::Percentage),
            TokenKind::Word(word) if word == "true" => (Expression::Constant(1.0), Kind::Truth),
            TokenKind::Word(word) if word == "false" => (Expression::Constant(0.0), Kind::Truth),
            TokenKind::Word(word) if !["and", "or", "not", "if"].contains(&word.as_str()) => {
                self.vocabulary.look_up(word, token)?
            }
            TokenKind::Sign("(") => {
                let inner = self.nested(Self::or)?;
                let span = token.span.start..self.peek().span.end;
                return if self.eat(")") { Ok(Typed { span, ..inner }) } else { Err(self.peek().unexpected("`)`")) };
            }
            _ => return Err(token.unexpected("a variable or a number")),
        };
        Ok(Typed { expression, kind, span: token.span.clone() })
    }
}
