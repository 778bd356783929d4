//! Text widths, estimated so that a chart is laid out alike on screen, in SVG and in tests.

pub const FONT: &str = "-apple-system, 'Segoe UI', Roboto, 'Helvetica Neue', 'Liberation Sans', Arial, sans-serif";

/// In ems, and a little on the wide side for the fonts above.
pub fn width(text: &str) -> f64 {
    text.chars().map(advance).sum()
}

fn advance(character: char) -> f64 {
    match character {
        'i' | 'j' | 'l' | '\'' | '|' => 0.25,
        ' ' | '.' | ',' | ':' | ';' | 'f' | 't' | 'I' | '/' => 0.3,
        'r' | '(' | ')' | '-' => 0.36,
        'm' | 'w' | 'M' | 'W' | '%' => 0.87,
        'A'..='Z' => 0.7,
        '\u{2000}'.. if character != '−' => 1.0,
        _ => 0.57,
    }
}

/// The text, cut with an ellipsis if it is wider than `ems`.
pub fn fit(text: &str, ems: f64) -> String {
    if width(text) <= ems + 1e-6 {
        return text.into();
    }
    let mut left = ems - advance('…');
    let start = text.chars().take_while(|&character| {
        left -= advance(character);
        left >= 0.0
    });
    start.chain(['…']).collect()
}
