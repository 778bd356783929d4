//! Each coefficient's posterior: a spike at zero for the models without it, and a slab for the rest.

use leptos::prelude::*;
use tunelab_charts::format::{number, percent};
use tunelab_charts::{Anchor, Axis, Cell, Ink, Plot, Spot, Stroke, Symbol};
use tunelab_engine::bma::{Coefficient, Slab, Summary};
use tunelab_engine::space::SemanticSpace;

use crate::figures::{self, role_ink};
use crate::state::app;
use crate::ui::glossary::Gloss;
use crate::ui::{Answer, Chart, Panel, Select};

/// The slab is drawn this many standard deviations to each side, in this many steps.
const REACH: f64 = 4.0;
const STEPS: usize = 80;

const SHAPES: &[Gloss] = &[
    ("spike", "The probability that the coefficient is exactly zero, because its variable is not in the model."),
    ("slab", "Where the coefficient lies if its variable is in. Its peak is drawn as high as that is probable."),
];
const SCALES: &[Gloss] = &[
    ("log odds", "ln(p / (1 − p)): the scale on which a logistic model adds its effects up."),
    ("s.d.", "One standard deviation of the variable, so that variables in different units can be compared."),
];

#[derive(Clone, PartialEq)]
struct Effect {
    name: String,
    /// What the coefficient is measured in.
    unit: String,
    ink: Ink,
    inclusion: f64,
    coefficient: Coefficient,
}

/// In the order of the rows of [`figures::effects`].
fn effects(space: &SemanticSpace, summary: &Summary) -> Vec<Effect> {
    let mut effects = vec![];
    for (variable, found) in space.variables.iter().zip(&summary.variables) {
        for &coefficient in &found.coefficients {
            let unit = match coefficient.level {
                Some(_) => "log odds against the first level".into(),
                None => format!("log odds per {}", if variable.unit.is_empty() { "unit" } else { &variable.unit }),
            };
            let (name, ink) = (coefficient.name(variable), role_ink(variable));
            effects.push(Effect { name, unit, ink, inclusion: found.inclusion, coefficient });
        }
    }
    effects
}

#[component]
pub fn Coefficients() -> impl IntoView {
    let app = app();
    let all = Memo::new(move |_| app.with_summary(effects).unwrap_or_default());
    let options = Memo::new(move |_| all.read().iter().map(|it| it.name.clone()).collect::<Vec<_>>());
    let chosen = Memo::new(move |_| {
        let (all, setup) = (all.read(), app.setup.read());
        let certainty = |at: &usize| (all[*at].inclusion - 0.5).abs();
        let named = all.iter().position(|it| Some(&it.name) == setup.models.coefficient.as_ref());
        named.or((0..all.len()).min_by(|a, b| certainty(a).total_cmp(&certainty(b)))).unwrap_or(0)
    });
    let on_choose = move |index: usize| {
        let name = options.read().get(index).cloned();
        app.edit(|setup| setup.models.coefficient = name);
    };
    let overview = Signal::derive(move || app.with_summary(|space, summary| figures::effects(space, summary, None)));
    let guide = "Each is in log odds per s.d. or level, with its 95% interval, and counts as zero in the models without it. Pick one to see it whole.";
    let text = Signal::derive(move || {
        Some(all.read().get(chosen.get()).map_or("No variable is in any model.".into(), sentence))
    });
    let plot = Signal::derive(move || all.read().get(chosen.get()).map(spike_and_slab));
    view! {
        <div class="spread halves">
            <Panel title="How strong is each effect?">
                <Answer text=Signal::derive(move || Some(guide.to_string())) terms=SCALES />
                <Chart name="effects" label="Each coefficient's mean and interval." plot=overview on_pick=on_choose />
            </Panel>
            <Panel title="Is this effect there at all?" class="held" tools=move || view! { <Select label="Coefficient" options chosen on_choose /> }>
                <Answer text terms=SHAPES />
                <Chart name="spike-and-slab" label="The posterior of one coefficient." plot />
            </Panel>
        </div>
    }
}

fn sentence(Effect { name, unit, inclusion, coefficient, .. }: &Effect) -> String {
    let Coefficient { mean, slab, .. } = *coefficient;
    if *inclusion == 0.0 {
        return format!("No averaged model has “{name}”, so the spike holds everything.");
    }
    format!(
        "The spike gives {} to “{name}” having no effect. The slab puts the rest at {} ± {} {unit}, which makes a mean \
         of {}.",
        percent(1.0 - inclusion),
        number(slab.mean),
        number(slab.sd),
        number(mean)
    )
}

fn spike_and_slab(effect: &Effect) -> Plot {
    let Effect { ink, inclusion, coefficient: Coefficient { mean: overall, slab: Slab { mean, sd }, .. }, .. } =
        *effect;
    let x = Axis::around(&effect.unit, &[0.0, mean - REACH * sd, mean + REACH * sd]);
    let mut plot = Plot::new(x, Axis::probability(""), &["Part", "Probability", "Mean", "Standard deviation"]);
    plot.key("spike: left out", Symbol::Tick, Ink::Text);
    plot.key("slab: in the model", Symbol::Square, ink.faded(0.5));
    plot.key("mean of both", Symbol::Dashes, Ink::Belief);
    let height = |step: usize| {
        let z = REACH * (2.0 * step as f64 / STEPS as f64 - 1.0);
        [mean + z * sd, inclusion * (-z * z / 2.0).exp()]
    };
    let slab: Vec<_> = (0..=STEPS).map(height).collect();
    plot.polygon(slab.clone(), ink.faded(0.3));
    plot.line(slab, Stroke::new(ink, 2.0));
    plot.vertical(overall, Stroke::new(Ink::Belief, 1.5).dashed());
    plot.line(vec![[0.0, 0.0], [0.0, 1.0 - inclusion]], Stroke::new(Ink::Text, 4.0));
    for (part, share, at, spread) in [("spike", 1.0 - inclusion, 0.0, 0.0), ("slab", inclusion, mean, sd)] {
        plot.note([at, share], &percent(share), if share > 0.95 { Anchor::Right } else { Anchor::Above }, Ink::Text);
        plot.datum(Spot::Point([at, share]), None, vec![part.into(), Cell::percent(share), at.into(), spread.into()]);
    }
    plot
}
