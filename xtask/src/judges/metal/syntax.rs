//! Reads as much of MSL as clang does not check: the entry point, its structs and their attributes.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};

use crate::compiler::Stage;

/// One shader's text, split into tokens. An attribute list, `[[...]]`, is one token.
pub struct Source<'a> {
    pub tokens: Vec<&'a str>,
    /// The data members of each struct.
    pub structs: BTreeMap<&'a str, Vec<Declaration<'a>>>,
    pub stage: Stage,
    /// The entry point's result type, name and attributes.
    pub function: Declaration<'a>,
    pub parameters: Vec<Declaration<'a>>,
}

#[derive(Clone)]
pub struct Declaration<'a> {
    pub ty: Vec<&'a str>,
    pub name: &'a str,
    /// Each with its argument, as in `buffer(0)`.
    pub attributes: Vec<&'a str>,
    pub is_array: bool,
}

impl<'a> Source<'a> {
    pub fn parse(code: &'a str) -> Result<Self> {
        let tokens = tokenize(code)?;
        let mut structs = BTreeMap::new();
        let mut entry_points = Vec::new();
        for item in items(&tokens) {
            let stage = item.iter().take(2).find_map(|&word| stage_named(word));
            let body = item.iter().position(|&token| token == "{").unwrap_or(item.len());
            if let Some(stage) = stage {
                entry_points.push((stage, &item[..body]));
            } else if item[0] == "struct" && body < item.len() {
                let members = items(&item[body + 1..item.len() - 1]).into_iter();
                let data = members.filter(|member| member.last() != Some(&"}"));
                structs
                    .insert(item[body - 1], data.map(Declaration::parse).collect::<Result<_>>()?);
            }
        }
        let [(stage, head)] = entry_points[..] else { bail!("there must be one entry point") };
        let open = head.iter().position(|&token| token == "(").context("no parameter list")?;
        let mut function = Declaration::parse(&head[..open])?;
        function.ty.retain(|&word| stage_named(word).is_none());
        let parameters = split_list(&head[open + 1..head.len() - 1]);
        let parameters = parameters.into_iter().map(Declaration::parse).collect::<Result<_>>()?;
        Ok(Self { tokens, structs, stage, function, parameters })
    }

    /// The members of the struct that a declaration holds or points to; none for another type.
    pub fn members(&self, declaration: &Declaration) -> &[Declaration<'a>] {
        self.structs.get(declaration.base_type()).map_or(&[], Vec::as_slice)
    }

    /// The members of the `[[stage_in]]` parameter, in place of it, and the other parameters.
    pub fn inputs(&self) -> impl Iterator<Item = &Declaration<'a>> {
        self.parameters.iter().flat_map(|parameter| {
            if parameter.has("stage_in") {
                self.members(parameter)
            } else {
                std::slice::from_ref(parameter)
            }
        })
    }

    pub fn outputs(&self) -> &[Declaration<'a>] {
        self.members(&self.function)
    }

    pub fn is_argument_buffer(&self, parameter: &Declaration) -> bool {
        self.members(parameter).iter().any(|member| member.has("id"))
    }
}

impl<'a> Declaration<'a> {
    fn parse(tokens: &[&'a str]) -> Result<Self> {
        let bound = tokens.iter().position(|&token| token == "[");
        let (mut ty, mut attributes) = (Vec::new(), Vec::new());
        for &token in &tokens[..bound.unwrap_or(tokens.len())] {
            match token.strip_circumfix("[[", "]]") {
                Some(list) => attributes.extend(list.split(',').map(str::trim)),
                None => ty.push(token),
            }
        }
        let name = ty.pop().context("an empty declaration")?;
        Ok(Self { ty, name, attributes, is_array: bound.is_some() })
    }

    pub fn has(&self, name: &str) -> bool {
        self.attributes.iter().any(|attribute| split_attribute(attribute).0 == name)
    }

    pub fn is_indirect(&self) -> bool {
        matches!(self.ty.last(), Some(&("*" | "&")))
    }

    /// The name of its type, without qualifiers and template arguments.
    pub fn base_type(&self) -> &'a str {
        let is_qualifier = |word: &str| word == "const" || ADDRESS_SPACES.contains(&word);
        self.ty.iter().copied().find(|word| !is_qualifier(word)).unwrap_or_default()
    }

    /// What connects it to the pipeline: its first attribute, with the index of a second source.
    pub fn connection(&self) -> String {
        let second = self.attributes.iter().skip(1).find(|&&attribute| attribute == "index(1)");
        self.attributes.first().into_iter().chain(second).copied().collect()
    }
}

pub const ADDRESS_SPACES: [&str; 4] = ["device", "constant", "thread", "threadgroup"];

/// The name of an attribute, and its argument.
pub fn split_attribute(attribute: &str) -> (&str, Option<&str>) {
    match attribute.split_once('(') {
        Some((name, rest)) => (name, rest.strip_suffix(')')),
        None => (attribute, None),
    }
}

fn stage_named(word: &str) -> Option<Stage> {
    match word {
        "kernel" => Some(Stage::Compute),
        "vertex" => Some(Stage::Vertex),
        "fragment" => Some(Stage::Fragment),
        _ => None,
    }
}

fn tokenize(code: &str) -> Result<Vec<&str>> {
    ensure!(code.is_ascii(), "the text is not ASCII");
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mut tokens = Vec::new();
    let mut rest = code.trim_start();
    while let Some(first) = rest.chars().next() {
        let is_skipped = rest.starts_with("//") || first == '#';
        let length = if is_skipped {
            rest.find('\n').unwrap_or(rest.len())
        } else if rest.starts_with("[[") {
            rest.find("]]").context("an attribute is not closed")? + 2
        } else if is_word(first) {
            rest.find(|c| !is_word(c)).unwrap_or(rest.len())
        } else {
            1
        };
        tokens.extend((!is_skipped).then(|| &rest[..length]));
        rest = rest[length..].trim_start();
    }
    Ok(tokens)
}

/// The declarations in a run of tokens. Each ends before a `;`, or with the `}` of its body.
fn items<'t, 'a>(tokens: &'t [&'a str]) -> Vec<&'t [&'a str]> {
    let (mut items, mut start, mut depth) = (Vec::new(), 0, 0);
    for (index, &token) in tokens.iter().enumerate() {
        depth += i32::from(token == "{") - i32::from(token == "}");
        if depth == 0 && matches!(token, ";" | "}") {
            items.push(&tokens[start..index + usize::from(token == "}")]);
            start = index + 1;
        }
    }
    items.retain(|item| !item.is_empty());
    items
}

/// Splits at the commas that are not within template arguments.
fn split_list<'t, 'a>(tokens: &'t [&'a str]) -> Vec<&'t [&'a str]> {
    let mut depth = 0;
    let is_separator = |&token: &&str| {
        depth += i32::from(token == "<") - i32::from(token == ">");
        depth == 0 && token == ","
    };
    tokens.split(is_separator).filter(|part| !part.is_empty()).collect()
}
