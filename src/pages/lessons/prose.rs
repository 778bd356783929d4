//! A lesson's text with its placeholders, and its claims: parsed once, and filled in from computed facts.

use super::facts::{Case, Fact, Value};

/// A step has two screens: the one that it opens on, and the one after its task.
#[derive(Clone, Copy, PartialEq)]
pub enum Moment {
    Before,
    After,
}

/// The facts of each moment that have been computed, in the order in which they were first named.
pub type Values<'a> = [&'a [Value]; 2];

/// Gathers the facts that a step names.
pub struct Needs<'a> {
    pub cases: &'a [Case; 2],
    pub facts: [Vec<Fact>; 2],
}

impl Needs<'_> {
    fn slot(&mut self, name: &str, usual: Moment) -> Result<Slot, String> {
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        let (moment, name) = name.strip_prefix("before ").map_or((usual, &*name), |name| (Moment::Before, name));
        let (fact, facts) = (Fact::named(name, &self.cases[moment as usize])?, &mut self.facts[moment as usize]);
        let index = facts.iter().position(|&known| known == fact).unwrap_or(facts.len());
        facts.extend((index == facts.len()).then_some(fact));
        Ok(Slot { moment, index, is_truth: fact.is_truth() })
    }
}

#[derive(Clone, Copy)]
struct Slot {
    moment: Moment,
    index: usize,
    is_truth: bool,
}

impl Slot {
    fn value<'a>(self, values: Values<'a>) -> Option<&'a Value> {
        values[self.moment as usize].get(self.index)
    }
}

/// What is wrong, and the words in which it is.
pub type Flaw = (String, String);

/// Words, each followed by a placeholder, and the words after the last.
pub struct Text(Vec<(String, Slot)>, String);

impl Text {
    pub fn parse(text: &str, moment: Moment, needs: &mut Needs) -> Result<Self, Flaw> {
        let (mut parts, mut rest) = (vec![], text.trim());
        while let Some((words, opened)) = rest.split_once('{') {
            let unclosed = || ("a { has no }".to_string(), format!("{{{}", opened.lines().next().unwrap_or_default()));
            let (name, after) = opened.split_once('}').filter(|(name, _)| !name.contains('{')).ok_or_else(unclosed)?;
            parts.push((words.into(), needs.slot(name, moment).map_err(|cause| (cause, format!("{{{name}}}")))?));
            rest = after;
        }
        Ok(Self(parts, rest.into()))
    }

    pub fn fill(&self, values: Values, hides_truth: bool) -> String {
        let filled = self.0.iter().map(|(words, slot)| match slot.value(values) {
            _ if slot.is_truth && hides_truth => format!("{words}(hidden)"),
            Some(value) => format!("{words}{}", value.text()),
            None => format!("{words}…"),
        });
        filled.collect::<String>() + &self.1
    }
}

enum Term {
    Fact(Slot),
    Written(Value),
    Difference(Box<[Term; 2]>),
}

impl Term {
    fn parse(text: &str, needs: &mut Needs) -> Result<Self, String> {
        let text = text.trim();
        let share = text.strip_suffix('%').and_then(|it| it.trim().parse::<f64>().ok()).map(|percent| percent / 100.0);
        Ok(if let Some(number) = share.or(text.parse().ok()) {
            Self::Written(Value::Figure(number, text.into()))
        } else if let Some(words) = text.strip_prefix('\'').and_then(|it| it.strip_suffix('\'')) {
            Self::Written(Value::Words(words.into()))
        } else if let Some((left, right)) = text.rsplit_once(" - ") {
            Self::Difference(Box::new([Self::parse(left, needs)?, Self::parse(right, needs)?]))
        } else {
            Self::Fact(needs.slot(text, Moment::After)?)
        })
    }

    fn value(&self, values: Values) -> Option<Value> {
        match self {
            Self::Fact(slot) => slot.value(values).cloned(),
            Self::Written(value) => Some(value.clone()),
            Self::Difference(terms) => {
                let [left, right] = [terms[0].value(values)?, terms[1].value(values)?];
                Some(Value::Figure(left.number()? - right.number()?, format!("{} − {}", left.text(), right.text())))
            }
        }
    }
}

/// A chain of comparisons, such as `40% < forecast < target`.
pub struct Claim {
    pub source: String,
    terms: Vec<Term>,
    signs: Vec<char>,
}

impl Claim {
    const SIGNS: [char; 3] = ['<', '=', '>'];

    pub fn parse(source: &str, needs: &mut Needs) -> Result<Self, String> {
        let signs: Vec<_> = source.chars().filter(|sign| Self::SIGNS.contains(sign)).collect();
        if signs.is_empty() || source.split(Self::SIGNS).any(|term| term.trim().is_empty()) {
            return Err(format!("“{source}” should compare things with <, = or >"));
        }
        let terms = source.split(Self::SIGNS).map(|term| Term::parse(term, needs)).collect::<Result<_, _>>()?;
        Ok(Self { source: source.into(), terms, signs })
    }

    pub fn holds(&self, values: Values) -> bool {
        let compare = |sign: char, pair: &[Term]| {
            let [left, right] = [pair[0].value(values)?, pair[1].value(values)?];
            Some(match (sign, left.number().zip(right.number())) {
                ('<', Some((left, right))) => left < right,
                ('>', Some((left, right))) => left > right,
                (_, Some((left, right))) => (left - right).abs() < 1e-9,
                (_, None) => sign == '=' && left.text() == right.text(),
            })
        };
        self.signs.iter().zip(self.terms.windows(2)).all(|(&sign, pair)| compare(sign, pair) == Some(true))
    }

    /// The claim with each fact's value in its place.
    pub fn fill(&self, values: Values) -> String {
        let text = |term: &Term| term.value(values).map_or("–".into(), |value| value.text());
        let rest = self.signs.iter().zip(&self.terms[1..]).map(|(sign, term)| format!(" {sign} {}", text(term)));
        text(&self.terms[0]) + &rest.collect::<String>()
    }
}
