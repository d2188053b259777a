//! Policy text to typed lines. The conditions here also serve `expect`, `[metrics]`, `--find` and `--when`.

mod condition;
mod expression;
mod line;
mod token;
mod variable;
mod verb;

pub use condition::{Kind, Vocabulary, parse_condition, parse_number, parse_value};
pub use expression::{Comparison, Expression};
pub use line::{EXPERT, Line, LineText, List, Prefix, RuleScope, SHORT_FOR_USE, Scope, split_lines};
pub use token::{SyntaxError, SyntaxFault, Token, TokenKind, tokenize};
pub use variable::{Named, Noun, ObjectiveScope, Property, Situation, Stat, Symbol, Variable, Whose};
pub use verb::{Argument, Repair, Verb};

#[cfg(test)]
mod tests;
