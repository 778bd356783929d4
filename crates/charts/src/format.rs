//! Numbers as a reader wants them: few digits, grouped thousands, a true minus sign.

/// How to write a number.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Format {
    /// Three significant digits, and whole numbers in full.
    #[default]
    Plain,
    /// A share from 0 to 1, as a percentage.
    Percent,
    Decimals(usize),
}

impl Format {
    pub fn apply(self, value: f64) -> String {
        match self {
            Self::Plain => number(value),
            Self::Percent => percent(value),
            Self::Decimals(decimals) => fixed(value, decimals),
        }
    }
}

/// A dash stands for a number that does not exist.
pub fn fixed(value: f64, decimals: usize) -> String {
    if !value.is_finite() {
        return "–".into();
    }
    let mut text = format!("{:.decimals$}", value.abs());
    let whole = text.find('.').unwrap_or(text.len());
    (1..whole.div_ceil(3)).for_each(|group| text.insert(whole - 3 * group, ','));
    if value < 0.0 && text.contains(|digit| ('1'..='9').contains(&digit)) { format!("−{text}") } else { text }
}

pub fn number(value: f64) -> String {
    let size = value.abs();
    if size > 0.0 && size.is_finite() && !(1e-4..1e12).contains(&size) {
        return format!("{value:.2e}").replace(".00e", "e").replace('-', "−");
    }
    fixed(value, if value.fract() == 0.0 { 0 } else { decimals(size / 100.0) })
}

/// Never rounds a probability to certainty.
pub fn percent(share: f64) -> String {
    match 100.0 * share {
        value if value > 0.0 && value < 0.05 => "<0.1%".into(),
        value if (99.95..100.0).contains(&value) => ">99.9%".into(),
        value if (value > 0.0 && value < 0.95) || (99.5..100.0).contains(&value) => fixed(value, 1) + "%",
        value if value.is_finite() => fixed(value, 0) + "%",
        value => fixed(value, 0),
    }
}

/// "1 model", "1,024 models".
pub fn count(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", fixed(number as f64, 0), if number == 1 { "" } else { "s" })
}

/// "a", "a and b", "a, b and c".
pub fn list(items: &[&str]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The decimal places that tell apart numbers `step` apart.
pub fn decimals(step: f64) -> usize {
    (-step.log10() - 1e-6).ceil().clamp(0.0, 15.0) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_three_digits_at_every_size() {
        let texts = [0.0, 25600.0, -1234.56, 12.345, 0.012345, -2.701e-19, 1e15, f64::NAN].map(number);
        assert_eq!(texts, ["0", "25,600", "−1,235", "12.3", "0.0123", "−2.70e−19", "1e15", "–"]);
        assert_eq!([fixed(-0.004, 2), fixed(123456.789, 1), fixed(999.0, 0)], ["0.00", "123,456.8", "999"]);
    }

    #[test]
    fn only_certainty_reads_as_certainty() {
        let texts = [0.0, 1e-9, 0.004, 0.314, 0.997, 0.99999, 1.0].map(percent);
        assert_eq!(texts, ["0%", "<0.1%", "0.4%", "31%", "99.7%", ">99.9%", "100%"]);
    }
}
