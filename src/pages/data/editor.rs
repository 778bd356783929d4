//! The controls that say what one column or variable means.

use leptos::prelude::*;
use tunelab_engine::space::{Domain, Preference};
use tunelab_import::{Field, Satisfied, Usage};

use crate::ui::{NumberField, Select, Term, Toggle, glossary};

const COST: &str = "From 0 to 1: the price of moving this variable across its whole domain.";
const PREFERENCES: [Option<Preference>; 3] = [None, Some(Preference::Low), Some(Preference::High)];
const THRESHOLDS: [fn(f64) -> Satisfied; 4] =
    [Satisfied::Under, Satisfied::AtMost, Satisfied::Over, Satisfied::AtLeast];

/// What a field could be instead.
#[derive(Clone, Default, PartialEq)]
pub struct Offer {
    /// Its bounds as a number.
    pub range: Option<(f64, f64)>,
    pub levels: Option<Vec<String>>,
}

#[derive(Clone, Copy)]
pub struct Editing {
    pub field: Memo<Field>,
    pub offer: Signal<Offer>,
    pub on_change: Callback<Field>,
}

impl Editing {
    pub fn change(self, change: &dyn Fn(&mut Field)) {
        let mut field = self.field.get_untracked();
        change(&mut field);
        self.on_change.run(field);
    }

    fn number(
        self,
        label: &'static str,
        means: &'static str,
        get: fn(&Field) -> f64,
        set: fn(&mut Field, f64),
    ) -> AnyView {
        let value = Signal::derive(move || get(&self.field.read()));
        number(label, means, value, Callback::new(move |(typed,)| self.change(&|field| set(field, typed))))
    }
}

/// A labelled number. `means` may be empty.
pub fn number(label: &str, means: &'static str, value: Signal<f64>, on_change: Callback<(f64,)>) -> AnyView {
    let text = label.to_string();
    let name = if means.is_empty() { text.into_any() } else { view! { <Term means>{text}</Term> }.into_any() };
    view! { <div class="field">{name} <NumberField label value on_change /></div> }.into_any()
}

/// A labelled text. What is not accepted gives way to the value again.
pub fn text(label: &'static str, lines: bool, value: Signal<String>, on_change: Callback<String>) -> AnyView {
    let change = move |event: web_sys::Event| {
        on_change.run(event_target_value(&event).trim().into());
        _ = js_sys::Reflect::set(&event_target::<web_sys::Element>(&event), &"value".into(), &value.get().into());
    };
    let input = if lines {
        view! { <textarea rows="3" prop:value=value on:change=change></textarea> }.into_any()
    } else {
        view! { <input type="text" prop:value=value on:change=change /> }.into_any()
    };
    view! { <label class="field">{label} {input}</label> }.into_any()
}

fn select(label: &str, options: Vec<&str>, chosen: Signal<usize>, on_choose: Callback<(usize,)>) -> AnyView {
    let options: Vec<String> = options.into_iter().map(Into::into).collect();
    view! { <Select label options chosen on_choose /> }.into_any()
}

pub fn editor(editing: Editing) -> AnyView {
    // The controls are rebuilt only when others are needed, so that the focus stays where it is.
    let usage = Memo::new(move |_| editing.field.read().usage);
    let controls = move || match (usage.get(), editing.offer.get()) {
        (Usage::Ignored, _) => vec!["Give it a role to use it.".into_any()],
        (Usage::Requirement, offer) => untrack(|| requirement(editing, offer)),
        (usage, offer) => untrack(|| variable(editing, offer, usage)),
    };
    controls.into_any()
}

fn variable(editing: Editing, Offer { range, levels }: Offer, usage: Usage) -> Vec<AnyView> {
    let field = editing.field;
    let kind = |domain: &Domain| usize::from(domain.is_discrete()) + usize::from(domain.levels().is_some());
    let present = Memo::new(move |_| kind(&field.read().domain));
    let possible = [range.is_some(), range.is_some(), levels.is_some()];
    let kinds = StoredValue::new((0..3).filter(|&it| possible[it] || it == present.get()).collect::<Vec<_>>());
    let names = kinds.read_value().iter().map(|&it| ["continuous", "integer", "categorical"][it]).collect();
    let retype = move |(chosen,): (usize,)| {
        let domain = field.get().domain;
        let (min, max) = range.filter(|_| domain.levels().is_some()).unwrap_or(domain.bounds());
        let domain = match kinds.read_value()[chosen] {
            0 => Domain::Continuous { min, max },
            1 => Domain::Integer { min: min.floor(), max: max.ceil() },
            _ => levels.clone().map_or(domain, |levels| Domain::Categorical { levels }),
        };
        editing.change(&|field| field.domain = domain.clone());
    };
    let chosen = Signal::derive(move || kinds.read_value().iter().position(|&it| it == present.get()).unwrap_or(0));
    let domain =
        move || if present.get() == 2 { vec![untrack(|| level_list(editing))] } else { untrack(|| bounds(editing)) };
    let mut controls = vec![select("Type", names, chosen, Callback::new(retype)), domain.into_any()];
    if usage == Usage::Configuration {
        let chosen = Signal::derive(move || PREFERENCES.iter().position(|it| *it == field.read().prefer).unwrap_or(0));
        let prefer = move |(chosen,): (usize,)| editing.change(&|field| field.prefer = PREFERENCES[chosen]);
        controls.push(editing.number("Cost", COST, |field| field.cost, |field, cost| field.cost = cost));
        controls.push(select("Prefer", vec!["neither end", "low", "high"], chosen, Callback::new(prefer)));
    }
    controls
}

fn bounds(editing: Editing) -> Vec<AnyView> {
    fn set(field: &mut Field, end: usize, value: f64) {
        if let Domain::Continuous { min, max } | Domain::Integer { min, max } = &mut field.domain {
            *if end == 0 { min } else { max } = value;
        }
    }
    let unit = Signal::derive(move || editing.field.read().unit.clone());
    vec![
        editing.number("Minimum", "", |field| field.domain.bounds().0, |field, min| set(field, 0, min)),
        editing.number("Maximum", "", |field| field.domain.bounds().1, |field, max| set(field, 1, max)),
        text("Unit", false, unit, Callback::new(move |unit| editing.change(&|field| field.unit.clone_from(&unit)))),
    ]
}

fn level_list(editing: Editing) -> AnyView {
    let listed = Signal::derive(move || editing.field.read().domain.levels().unwrap_or_default().join("\n"));
    let relist = move |text: String| {
        let levels: Vec<_> = text.lines().map(str::trim).filter(|level| !level.is_empty()).collect();
        if !levels.is_empty() {
            editing.change(&|field| field.domain = Domain::categorical(&levels));
        }
    };
    text("Levels, one a line", true, listed, Callback::new(relist))
}

/// Which rule a requirement has, 0 being a list of values, and its threshold.
fn rule(field: &Field) -> (usize, f64) {
    match field.satisfied {
        Satisfied::Values(_) => (0, 0.0),
        Satisfied::Under(threshold) => (1, threshold),
        Satisfied::AtMost(threshold) => (2, threshold),
        Satisfied::Over(threshold) => (3, threshold),
        Satisfied::AtLeast(threshold) => (4, threshold),
    }
}

fn requirement(editing: Editing, Offer { range, levels }: Offer) -> Vec<AnyView> {
    let field = editing.field;
    let mut names = vec![if levels.is_some() { "one of" } else { "choose…" }];
    names.extend(["under", "at most", "over", "at least"].into_iter().filter(|_| range.is_some()));
    let chosen = Memo::new(move |_| rule(&field.read()).0);
    let choose = move |(next,): (usize,)| {
        let (present, threshold) = rule(&field.read());
        let threshold = range.filter(|_| present == 0).map_or(threshold, |(min, max)| min.midpoint(max));
        let satisfied = next.checked_sub(1).map_or(Satisfied::Values(vec![]), |at| THRESHOLDS[at](threshold));
        editing.change(&|field| field.satisfied = satisfied.clone());
    };
    let set = |field: &mut Field, threshold| field.satisfied = THRESHOLDS[rule(field).0.max(1) - 1](threshold);
    let by_values = Memo::new(move |_| chosen.get() == 0);
    let detail = move || {
        if by_values.get() {
            levels.iter().flatten().map(|level| value_toggle(editing, level)).collect()
        } else {
            vec![editing.number("Threshold", "", |field| rule(field).1, set)]
        }
    };
    vec![
        select("Satisfied when", names, chosen.into(), Callback::new(choose)),
        detail.into_any(),
        editing.number("Target", glossary::TARGET, |field| field.target, |field, target| field.target = target),
    ]
}

fn value_toggle(editing: Editing, level: &str) -> AnyView {
    let value = StoredValue::new(level.to_string());
    let values = move || if let Satisfied::Values(values) = editing.field.get().satisfied { values } else { vec![] };
    let on_toggle = move |on: bool| {
        let mut values = values();
        values.retain(|other| *other != *value.read_value());
        values.extend(on.then(|| value.get_value()));
        editing.change(&|field| field.satisfied = Satisfied::Values(values.clone()));
    };
    view! { <Toggle label=level on=Signal::derive(move || values().contains(&value.read_value())) on_toggle /> }
        .into_any()
}
