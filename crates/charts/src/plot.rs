//! A chart's content, in the units of its data. Marks are drawn in the order in which they are added.

use crate::{Axis, Cell, Ink, Paint, Table};

/// What a part of a chart is about, so that pointing at it lights the same thing in every chart.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Variable(usize),
    /// A model, by its variables in rising order.
    Model(Vec<usize>),
}

impl Subject {
    /// Pointing at a model also lights its variables.
    pub fn lights(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Model(variables), Self::Variable(variable)) => variables.contains(variable),
            _ => self == other,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub(crate) paint: Paint,
    pub(crate) width: f64,
    pub(crate) dashed: bool,
}

impl Stroke {
    /// `width` is in CSS pixels at the usual type size.
    pub fn new(paint: impl Into<Paint>, width: f64) -> Self {
        Self { paint: paint.into(), width, dashed: false }
    }

    pub fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }
}

/// The shape of a point, or of a legend's key. Shapes say what colour alone must not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Symbol {
    Dot,
    Ring,
    Square,
    Diamond,
    Triangle,
    Cross,
    /// A short upright line.
    Tick,
    Line,
    Dashes,
}

/// The side of its point on which a note lies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    Left,
    Right,
    Above,
    Below,
    Centre,
}

/// Where a row of the table is in the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    Point([f64; 2]),
    /// The whole height at one x, as on a timeline.
    At(f64),
    /// The whole width of a category of the vertical axis.
    Row(usize),
    /// The whole height between two values of x.
    Column([f64; 2]),
    /// A range of x and a range of y.
    Area([f64; 2], [f64; 2]),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Mark {
    Line(Vec<[f64; 2]>, Stroke),
    Polygon(Vec<[f64; 2]>, Paint),
    Block([f64; 2], [f64; 2], Paint),
    Symbol([f64; 2], Symbol, f64, Paint),
    Arrow([f64; 2], [f64; 2], Stroke),
    Note([f64; 2], String, Anchor, Ink),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Key {
    Symbol(String, Symbol, Paint),
    /// The text before and after a strip of [`Ink::Ramp`].
    Ramp(String, String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plot {
    pub x: Axis,
    pub y: Axis,
    pub table: Table,
    pub(crate) marks: Vec<Mark>,
    pub(crate) legend: Vec<Key>,
    /// One per row of the table.
    pub(crate) spots: Vec<(Spot, Option<Subject>)>,
}

/// The range around a category's centre that fills a share of its room.
pub fn band(category: usize, share: f64) -> [f64; 2] {
    [category as f64 - share / 2.0, category as f64 + share / 2.0]
}

impl Plot {
    /// `columns` head the table that [`Self::datum`] fills.
    pub fn new(x: Axis, y: Axis, columns: &[&str]) -> Self {
        Self { x, y, table: Table::new(columns), marks: vec![], legend: vec![], spots: vec![] }
    }

    /// Adds a row to the table, which the pointer and the arrow keys find at `spot`. It draws nothing.
    pub fn datum(&mut self, spot: Spot, subject: Option<Subject>, cells: Vec<Cell>) {
        self.spots.push((spot, subject));
        self.table.rows.push(cells);
    }

    pub fn subject(&self, row: usize) -> Option<&Subject> {
        self.spots.get(row)?.1.as_ref()
    }

    /// Whether pointing at something would light any part of this plot.
    pub fn shows(&self, focus: &Subject) -> bool {
        let labels = self.y.categories.iter().map(|label| &label.subject);
        labels.chain(self.spots.iter().map(|(_, subject)| subject)).flatten().any(|subject| focus.lights(subject))
    }

    pub fn line(&mut self, points: Vec<[f64; 2]>, stroke: Stroke) {
        self.marks.push(Mark::Line(points, stroke));
    }

    /// A line across the whole height.
    pub fn vertical(&mut self, x: f64, stroke: Stroke) {
        self.line(vec![[x, f64::NEG_INFINITY], [x, f64::INFINITY]], stroke);
    }

    /// A line across the whole width.
    pub fn horizontal(&mut self, y: f64, stroke: Stroke) {
        self.line(vec![[f64::NEG_INFINITY, y], [f64::INFINITY, y]], stroke);
    }

    pub fn arrow(&mut self, from: [f64; 2], to: [f64; 2], stroke: Stroke) {
        self.marks.push(Mark::Arrow(from, to, stroke));
    }

    pub fn polygon(&mut self, points: Vec<[f64; 2]>, paint: impl Into<Paint>) {
        self.marks.push(Mark::Polygon(points, paint.into()));
    }

    /// The region between a lower and an upper curve, given as `[x, lower, upper]`.
    pub fn ribbon(&mut self, points: &[[f64; 3]], paint: impl Into<Paint>) {
        let upper = points.iter().map(|&[x, _, y]| [x, y]);
        self.polygon(upper.chain(points.iter().rev().map(|&[x, y, _]| [x, y])).collect(), paint);
    }

    pub fn block(&mut self, x: [f64; 2], y: [f64; 2], paint: impl Into<Paint>) {
        self.marks.push(Mark::Block(x, y, paint.into()));
    }

    /// Blocks one above another, as one shape, which is much quicker to draw than each alone.
    pub fn stack(&mut self, [left, right]: [f64; 2], ys: &mut dyn Iterator<Item = [f64; 2]>, paint: impl Into<Paint>) {
        self.polygon(ys.flat_map(|[from, to]| [[left, from], [right, from], [right, to], [left, to]]).collect(), paint);
    }

    /// `radius` is in CSS pixels at the usual type size.
    pub fn symbol(&mut self, at: [f64; 2], symbol: Symbol, radius: f64, paint: impl Into<Paint>) {
        self.marks.push(Mark::Symbol(at, symbol, radius, paint.into()));
    }

    /// Text beside a point, moved inward if it would leave the chart.
    pub fn note(&mut self, at: [f64; 2], text: &str, anchor: Anchor, ink: Ink) {
        self.marks.push(Mark::Note(at, text.into(), anchor, ink));
    }

    /// Adds to the legend.
    pub fn key(&mut self, text: &str, symbol: Symbol, paint: impl Into<Paint>) {
        self.legend.push(Key::Symbol(text.into(), symbol, paint.into()));
    }

    /// Adds [`Ink::Ramp`] to the legend, between the texts for its ends.
    pub fn ramp_key(&mut self, low: &str, high: &str) {
        self.legend.push(Key::Ramp(low.into(), high.into()));
    }
}
