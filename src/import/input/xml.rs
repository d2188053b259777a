//! XML as OggDude's generator writes it: elements in any order, some of them twice.

use roxmltree::{Document, Node, ParsingOptions};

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

pub fn parse(text: &str) -> Result<Document<'_>, Fault> {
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
    let mut depth = 0_usize;
    for piece in text.split('<').skip(1) {
        let attributes = piece.split('=').skip(1).filter(|value| value.trim_start().starts_with(['"', '\'']));
        if piece.len() > limits::ATTRIBUTES && attributes.count() > limits::ATTRIBUTES {
            return Err(Fault::TooMany(limits::ATTRIBUTES, "attributes on an element"));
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

/// Every element at a path of direct children, such as `Qualities/Quality`.
pub fn all<'a, 'text>(node: Node<'a, 'text>, path: &str) -> Vec<Node<'a, 'text>> {
    path.split('/').fold(vec![node], |parents, name| {
        let children = parents.iter().flat_map(Node::children);
        children.filter(|child| child.tag_name().name().eq_ignore_ascii_case(name)).collect()
    })
}

pub fn content(node: Node) -> String {
    let texts = node.children().filter(Node::is_text).filter_map(|text| text.text());
    texts.collect::<String>().trim().to_owned()
}

/// The first text at `path`; empty if there is none.
pub fn text(node: Node, path: &str) -> String {
    all(node, path).into_iter().map(content).find(|text| !text.is_empty()).unwrap_or_default()
}
