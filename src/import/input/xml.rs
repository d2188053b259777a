//! XML, as a tree of fields.

use roxmltree::{Document, ParsingOptions};

use super::tree::Node;
use crate::import::fault::Fault;
use crate::import::limits;

/// The name of the first element, if `text` begins as XML does.
pub fn root_name(text: &str) -> Option<&str> {
    let mut rest = text.trim_start();
    loop {
        let tag = rest.strip_prefix('<')?;
        let end = match tag {
            _ if tag.starts_with("!--") => "-->",
            _ if tag.starts_with(['?', '!']) => ">",
            _ => return tag.split(|c: char| c.is_whitespace() || c == '>' || c == '/').next(),
        };
        rest = tag.split_once(end)?.1.trim_start();
    }
}

/// The root element.
pub fn parse(text: &str) -> Result<Node, Fault> {
    Ok(element(document(text)?.root_element()).next().unwrap_or_default())
}

/// An attribute counts as an element, unless it is one of XML's own, such as `xsi:type`.
fn element(xml: roxmltree::Node) -> impl Iterator<Item = Node> {
    let attributes = xml.attributes().filter(|it| it.namespace().is_none());
    let mut children: Vec<Node> =
        attributes.flat_map(|it| Node::named(it.name(), [Node::new(it.value(), Vec::new())])).collect();
    children.extend(xml.children().filter(roxmltree::Node::is_element).flat_map(element));
    let text: String = xml.children().filter(roxmltree::Node::is_text).filter_map(|text| text.text()).collect();
    Node::named(xml.tag_name().name(), [Node::new(&text, children)])
}

pub fn document(text: &str) -> Result<Document<'_>, Fault> {
    check_shape(text)?;
    let options = ParsingOptions { nodes_limit: limits::VALUES as u32, ..ParsingOptions::default() };
    // The declaration is left out, since the text is already decoded, whatever that says of it.
    let text = text.trim_start();
    let body = text.split_once("?>").filter(|_| text.starts_with("<?")).map_or(text, |(_, body)| body);
    Document::parse_with_options(body, options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => Fault::TooMany(limits::VALUES, "elements and texts"),
        error => error.into(),
    })
}

/// The parser's work grows with the square of an element's attributes, so they are counted first.
fn check_shape(text: &str) -> Result<(), Fault> {
    let (mut depth, mut all_attributes) = (0_usize, 0);
    for piece in text.split('<').skip(1) {
        let attributes = piece.split('=').skip(1).filter(|value| value.trim_start().starts_with(['"', '\'']));
        let attributes = attributes.count();
        all_attributes += attributes;
        if attributes > limits::ATTRIBUTES {
            return Err(Fault::TooMany(limits::ATTRIBUTES, "attributes on an element"));
        } else if all_attributes > limits::VALUES {
            return Err(Fault::TooMany(limits::VALUES, "attributes"));
        }
        let is_empty = piece.split('>').next().is_some_and(|tag| tag.ends_with('/'));
        match piece.bytes().next() {
            Some(b'/') => depth = depth.saturating_sub(1),
            Some(b'!' | b'?') => {}
            _ => depth += usize::from(!is_empty),
        }
        if depth > limits::NESTING {
            return Err(Fault::TooDeep);
        }
    }
    Ok(())
}
