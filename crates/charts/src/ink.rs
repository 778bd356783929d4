//! Colours by meaning. The style sheet decides what they look like.

use plotters::style::{Color, RGBAColor, RGBColor};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    Text,
    Muted,
    Grid,
    /// What the chart is drawn on.
    Surface,
    Configuration,
    Environment,
    /// Posteriors and predictions.
    Belief,
    Good,
    Bad,
    /// What only a simulator knows.
    Truth,
    /// One of [`Ink::SERIES`] colours for things that only need telling apart.
    Series(usize),
    /// From low at 0 to high at 1.
    Ramp(f64),
}

/// An ink with an opacity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint(pub(crate) Ink, pub(crate) f64);

impl Ink {
    pub const SERIES: usize = 8;

    pub fn faded(self, opacity: f64) -> Paint {
        Paint(self, opacity)
    }
}

impl From<Ink> for Paint {
    fn from(ink: Ink) -> Self {
        Self(ink, 1.0)
    }
}

const NAMED: [(Ink, &str); 10] = [
    (Ink::Text, "text"),
    (Ink::Muted, "muted"),
    (Ink::Grid, "line"),
    (Ink::Surface, "surface"),
    (Ink::Configuration, "configuration"),
    (Ink::Environment, "environment"),
    (Ink::Belief, "belief"),
    (Ink::Good, "good"),
    (Ink::Bad, "bad"),
    (Ink::Truth, "truth"),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Theme {
    named: [RGBColor; NAMED.len()],
    series: [RGBColor; Ink::SERIES],
    ramp: [RGBColor; 4],
}

impl Theme {
    /// `property` gives a CSS custom property, such as `--muted`, as `#rrggbb`.
    pub fn new(property: &dyn Fn(&str) -> String) -> Self {
        let colour = |name: &str| {
            let hex = property(&format!("--{name}"));
            let [_, red, green, blue] = u32::from_str_radix(hex.trim_start_matches('#'), 16).unwrap_or(0).to_be_bytes();
            RGBColor(red, green, blue)
        };
        Self {
            named: NAMED.map(|(_, name)| colour(name)),
            series: std::array::from_fn(|index| colour(&format!("series-{index}"))),
            ramp: std::array::from_fn(|index| colour(&format!("ramp-{index}"))),
        }
    }

    pub(crate) fn colour(&self, Paint(ink, opacity): Paint) -> RGBAColor {
        let colour = match ink {
            Ink::Series(index) => self.series[index % Ink::SERIES],
            Ink::Ramp(position) => {
                let along = position.clamp(0.0, 1.0) * (self.ramp.len() - 1) as f64;
                let stop = (along as usize).min(self.ramp.len() - 2);
                let (from, to, share) = (self.ramp[stop], self.ramp[stop + 1], along - stop as f64);
                let mix = |from: u8, to: u8| (f64::from(from) * (1.0 - share) + f64::from(to) * share).round() as u8;
                RGBColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
            }
            named => self.named[NAMED.iter().position(|&(other, _)| other == named).expect("the rest have names")],
        };
        colour.mix(opacity)
    }
}
