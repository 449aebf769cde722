//! `wgslc pack-signature`: packs one Direct3D signature for each line of JSON.

use d3d_signature::{
    ComponentType, Direction, Element, Error, Interpolation, Method, ROWS, Signature, Stage,
};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request {
    stage: Stage,
    io: Direction,
    method: Method,
    #[serde(default)]
    native16: bool,
    elements: Vec<RequestElement>,
    #[serde(default, rename = "id")]
    _id: IgnoredAny,
    #[serde(default, rename = "expect")]
    _expect: IgnoredAny,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RequestElement {
    semantic: String,
    indices: Option<Vec<u32>>,
    #[serde(rename = "type")]
    component_type: ComponentType,
    #[serde(default)]
    interpolation: Interpolation,
    rows: Option<u32>,
    cols: u8,
    #[serde(default)]
    stream: u32,
}

#[derive(Default, Serialize)]
struct Reply {
    #[serde(skip_serializing_if = "Option::is_none")]
    rows: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    element: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    places: Option<Vec<Option<[u8; 2]>>>,
}

/// The JSON reply to one line.
pub fn respond(line: &[u8]) -> String {
    let reply = match parse(line) {
        Ok((signature, method)) => pack(signature, method),
        Err(message) => {
            Reply { error: Some("InvalidInput"), message: Some(message), ..Reply::default() }
        }
    };
    serde_json::to_string(&reply).expect("a reply is plain data")
}

/// The register grid for one line, as far as it could be filled.
pub fn draw(line: &[u8]) -> String {
    match parse(line) {
        Ok((mut signature, method)) => match signature.pack(method) {
            Ok(_) => signature.diagram().to_string(),
            Err(error) => format!("{}error: {error}\n", signature.diagram()),
        },
        Err(message) => format!("error: {message}\n"),
    }
}

fn parse(line: &[u8]) -> Result<(Signature, Method), String> {
    let request: Request = serde_json::from_slice(line).map_err(|error| error.to_string())?;
    let elements = (request.elements.into_iter().enumerate())
        .map(|(index, element)| element.convert().map_err(|why| format!("element {index}: {why}")))
        .collect::<Result<_, _>>()?;
    let Request { stage, io: direction, native16: native_16_bit, .. } = request;
    // Like DXC's flags of the same names, these two apply only where there is a choice.
    let method = match (request.method, Method::required_for(stage, direction)) {
        (Method::PrefixStable | Method::Optimized, Some(required)) => required,
        (method, _) => method,
    };
    Ok((Signature { stage, direction, native_16_bit, elements }, method))
}

impl RequestElement {
    fn convert(self) -> Result<Element, &'static str> {
        let indices = match (self.indices, self.rows) {
            (Some(indices), Some(rows)) if indices.len() != rows as usize => {
                return Err("it must have one index for each row");
            }
            (Some(indices), _) => indices,
            // An element that is taller than the grid fails the same way whatever its height.
            (None, rows) => (0..rows.unwrap_or(1).min(ROWS as u32 + 1)).collect(),
        };
        let element = Element { indices, ..Element::new(self.semantic, 0, self.cols) };
        let element = element.with_type(self.component_type).with_stream(self.stream);
        Ok(element.with_interpolation(self.interpolation))
    }
}

fn pack(mut signature: Signature, method: Method) -> Reply {
    let result = signature.pack(method);
    let place = |element: &Element| element.place.map(|place| [place.row, place.column]);
    let places = Some(signature.elements.iter().map(place).collect());
    match result {
        Ok(rows) => Reply { rows: Some(rows), places, ..Reply::default() },
        Err(error) => Reply {
            rows: None,
            error: Some(error.name()),
            element: error.element(),
            message: matches!(error, Error::InvalidInput { .. }).then(|| error.to_string()),
            places,
        },
    }
}
