//! What a column holds: numbers or levels, and which.

use std::collections::BTreeMap;

use tunelab_engine::space::Domain;

use crate::table::{Cell, Column};
use crate::{limits, number, words};

/// So few distinct values may well be levels.
pub(crate) const FEW: usize = 10;
/// So many distinct words are no levels however they merge, and the rest are only counted.
const MANY: usize = 16 * limits::LEVELS;

pub(crate) struct Profile {
    /// The range of its numbers, if it has any.
    pub range: Option<Domain>,
    /// Cut short only where there are more than a variable has levels.
    pub values: Vec<Value>,
    /// The length of `values`, had none of its words been cut.
    pub distinct: usize,
    /// Its words, if any, are slips among numbers rather than levels.
    pub numeric: bool,
    /// How many cells are not missing.
    pub present: usize,
}

/// One distinct value of a column, under its commonest spelling.
pub(crate) struct Value {
    pub text: String,
    pub count: usize,
    pub spellings: usize,
}

struct Spelling {
    text: String,
    folded: String,
    count: usize,
}

impl Profile {
    pub fn of(column: &Column) -> Self {
        let (mut min, mut max, mut whole, mut numbers) = (f64::INFINITY, f64::NEG_INFINITY, true, 0);
        let mut counts = vec![0; column.words.len()];
        for cell in column.cells() {
            match cell {
                Cell::Empty => {}
                Cell::Word(index) => counts[index] += 1,
                Cell::Number(value) => {
                    (min, max, numbers) = (min.min(value), max.max(value), numbers + 1);
                    whole = whole && value.fract() == 0.0;
                }
            }
        }
        let range = if whole { Domain::Integer { min, max } } else { Domain::Continuous { min, max } };
        let mut used = column.words.iter().zip(counts).filter(|&(_, count)| count > 0);
        let spelling = |(text, count): (&String, _)| Spelling { text: text.clone(), folded: words::fold(text), count };
        let spelled: Vec<_> = used.by_ref().take(MANY).map(spelling).collect();
        let (cut_words, cut_cells) = used.fold((0, 0), |(words, cells), (_, count)| (words + 1, cells + count));

        let texts: Vec<_> = spelled.iter().filter(|word| !words::is_absent(&word.folded)).collect();
        let text_cells = cut_cells + texts.iter().map(|word| word.count).sum::<usize>();
        let distinct_numbers = distinct_numbers(column);
        let values = merge(&distinct_numbers, &spelled);
        let numeric = if distinct_numbers.len() > FEW {
            numbers >= texts.len() + cut_words
        } else {
            // A word that recurs among a few numbers is a level, as "3+" is after 1 and 2.
            let truths = values.len() == 2 && texts.iter().all(|word| words::truth(&word.folded).is_some());
            numbers > text_cells && (texts.is_empty() || (text_cells < 3 * texts.len() && !truths))
        };
        let present = match numeric || values.len() > limits::LEVELS {
            true => numbers + text_cells,
            false => values.iter().map(|value| value.count).sum(),
        };
        Self { range: (numbers > 0).then_some(range), distinct: values.len() + cut_words, values, numeric, present }
    }

    /// The distinct values, up to as many as a variable may have levels.
    pub fn levels(&self) -> Vec<String> {
        let known = self.values.iter().filter(|value| !(self.numeric && words::is_absent(&words::fold(&value.text))));
        known.take(limits::LEVELS).map(|value| value.text.clone()).collect()
    }
}

/// Rising; cut short once there are more than a variable has levels.
fn distinct_numbers(column: &Column) -> Vec<Spelling> {
    let mut counts: Vec<(f64, usize)> = Vec::new();
    for value in column.numbers() {
        match counts.binary_search_by(|(known, _)| known.total_cmp(&value)) {
            Ok(at) => counts[at].1 += 1,
            Err(_) if counts.len() > limits::LEVELS => break,
            Err(at) => counts.insert(at, (value, 1)),
        }
    }
    let spelling = |(value, count)| Spelling { text: number::format(value), folded: number::format(value), count };
    counts.into_iter().map(spelling).collect()
}

/// The values that are not missing, in R's order: numbers rising, then words whatever their case.
fn merge(numbers: &[Spelling], spelled: &[Spelling]) -> Vec<Value> {
    let spellings = || numbers.iter().chain(spelled).filter(|spelling| !words::is_missing(&spelling.folded));
    let present = || spellings().map(|spelling| &spelling.folded).filter(|folded| !words::is_absent(folded));
    // "yes" beside "none" is two levels; beside "no" as well, "none" is a gap.
    let truths = present().all(|folded| words::truth(folded).is_some())
        && [false, true].iter().all(|&side| present().any(|folded| words::truth(folded) == Some(side)));

    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (index, Spelling { text, folded, count }) in spellings().enumerate() {
        let key = match words::truth(folded) {
            Some(truth) if truths => (usize::from(truth), ""),
            None if truths => continue,
            _ => (index.min(numbers.len()), folded.as_str()),
        };
        groups.entry(key).or_default().push((*count, text.as_str()));
    }
    let value = |group: Vec<(usize, &str)>| Value {
        text: group.iter().max().map_or("", |commonest| commonest.1).into(),
        count: group.iter().map(|spelling| spelling.0).sum(),
        spellings: group.len(),
    };
    groups.into_values().map(value).collect()
}
