//! Numbers as people write them: 1234.5, 1 234,5, (12), 45%.

use serde::{Deserialize, Serialize};

use crate::limits;

/// The mark before a number's decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Decimal {
    Point,
    Comma,
}

impl Decimal {
    pub(crate) fn symbol(self) -> char {
        if self == Self::Point { '.' } else { ',' }
    }

    pub(crate) fn other(self) -> Self {
        if self == Self::Point { Self::Comma } else { Self::Point }
    }
}

/// What one number tells of its writer's decimal mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Evidence {
    None,
    Shows(Decimal),
    /// As in 1,234, where the mark was read as decimal but may group thousands.
    Doubtful(Decimal),
}

/// Reads trimmed text as a number.
pub(crate) fn parse(text: &str) -> Option<(f64, Evidence)> {
    let (value, evidence) = match text.parse::<f64>() {
        Ok(value) => (value, lone_mark(text, Decimal::Point)),
        Err(_) => parse_styled(text)?,
    };
    // Adding zero turns -0 into 0.
    (value.abs() <= limits::MAGNITUDE).then_some((value + 0.0, evidence))
}

/// The evidence of a number with at most one mark.
fn lone_mark(text: &str, mark: Decimal) -> Evidence {
    let Some(at) = text.bytes().position(|byte| byte == mark.symbol() as u8) else { return Evidence::None };
    let decimals = &text.as_bytes()[at + 1..];
    let may_group = decimals.len() == 3
        && decimals.iter().all(u8::is_ascii_digit)
        && leads_groups(text[..at].trim_start_matches(['-', '+']));
    if may_group { Evidence::Doubtful(mark) } else { Evidence::Shows(mark) }
}

fn leads_groups(digits: &str) -> bool {
    (1..=3).contains(&digits.len()) && !digits.starts_with('0')
}

/// A typographic or full-width character of a number as ASCII, with a space for every way to group digits.
fn plain(character: char) -> Option<char> {
    match character {
        '0'..='9' | '.' | ',' | '-' | '+' | 'e' | 'E' | '(' | ')' => Some(character),
        '−' | '–' => Some('-'),
        ' ' | '\u{a0}' | '\u{2009}' | '\u{202f}' | '\'' | '’' => Some(' '),
        '！'..='～' => char::from_u32(character as u32 - 0xfee0).and_then(plain),
        _ => None,
    }
}

/// Half the world's plain numbers, without the allocations that the general case needs.
fn parse_decimal_comma(text: &str) -> Option<(f64, Evidence)> {
    let mut buffer = [0; 32];
    let copy = buffer.get_mut(..text.len())?;
    copy.copy_from_slice(text.as_bytes());
    *copy.iter_mut().find(|byte| **byte == b',')? = b'.';
    Some((str::from_utf8(copy).ok()?.parse().ok()?, lone_mark(text, Decimal::Comma)))
}

fn parse_styled(text: &str) -> Option<(f64, Evidence)> {
    if let Some(number) = parse_decimal_comma(text) {
        return Some(number);
    }
    let ascii: String = text.chars().map(plain).collect::<Option<_>>()?;
    let negative = (ascii.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')))
        .or_else(|| ascii.strip_prefix('-'))
        .or_else(|| ascii.strip_suffix('-'));
    let digits = negative.or_else(|| ascii.strip_prefix('+')).unwrap_or(&ascii);
    if digits.starts_with(['-', '+']) {
        return None;
    }
    let (value, evidence) = match (with_mark(digits, Decimal::Point), with_mark(digits, Decimal::Comma)) {
        (Some(value), Some(_)) if digits.contains('.') => (value, Evidence::Doubtful(Decimal::Point)),
        (Some(_), Some(value)) if digits.contains(',') => (value, Evidence::Doubtful(Decimal::Comma)),
        (Some(value), Some(_)) => (value, Evidence::None),
        (Some(value), None) => (value, Evidence::Shows(Decimal::Point)),
        (None, value) => (value?, Evidence::Shows(Decimal::Comma)),
    };
    Some((if negative.is_some() { -value } else { value }, evidence))
}

/// Unsigned digits under one convention, if any groups in them are well formed.
fn with_mark(digits: &str, mark: Decimal) -> Option<f64> {
    let (whole, decimals) = digits.split_once([mark.symbol()]).unwrap_or((digits, ""));
    let grouping = [mark.other().symbol(), ' '];
    let Some((first, rest)) = whole.split_once(grouping) else {
        return [whole, if decimals.is_empty() { "" } else { "." }, decimals].concat().parse().ok();
    };
    // India groups by two above the thousands.
    let mut groups = rest.rsplit(grouping).map(str::len);
    let grouped = groups.next() == Some(3) && groups.all(|size| size == 3 || (size == 2 && mark == Decimal::Point));
    (grouped && leads_groups(first)).then(|| format!("{}.{decimals}", whole.replace(grouping, "")).parse().ok())?
}

/// Splits "12 kg", "45%" or "$5" into what may be a number, and its unit.
pub(crate) fn split_unit(text: &str) -> Option<(String, &str)> {
    if let Some((sign, amount)) = text.split_once(['$', '€', '£', '¥', '₹'])
        && matches!(sign, "" | "-")
    {
        return Some((format!("{sign}{}", amount.trim()), &text[sign.len()..text.len() - amount.len()]));
    }
    let starts_unit = |character: char| character.is_alphabetic() || "%‰°$€£¥₹".contains(character);
    let (amount, unit) = text.split_at(text.find(starts_unit)?);
    Some((amount.trim().into(), unit))
}

/// The shortest text that reads back as `value`.
pub fn format(value: f64) -> String {
    if value == 0.0 || (1e-5..1e16).contains(&value.abs()) { value.to_string() } else { format!("{value:e}") }
}
