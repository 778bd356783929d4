//! The bar that chooses an experiment and its settings.

use leptos::prelude::*;
use tunelab_engine::experiment::{Design, Experiment, FEWEST_ROWS, MOST_ROWS, Size};
use tunelab_engine::learn::Kind;
use tunelab_engine::scenario::{CaseStudy, Scenario};
use tunelab_engine::space::Domain;

use crate::state::app;
use crate::ui::{NumberField, Segmented, Select, Slider, Term, glossary};

const TITLES: [&str; 6] = ["Accuracy", "Adaptation", "Cost", "Planners", "Preparation", "Race"];
const SIZES: [&str; 3] = ["Quick", "Default, under 30 s", "Full, minutes"];

fn texts(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.into()).collect()
}

#[component]
pub fn DesignBar() -> impl IntoView {
    let app = app();
    let design = app.pick(|setup| setup.experiments.design.clone());
    let index = move |read: fn(&Design) -> usize| Signal::derive(move || read(&design.read()));
    let number = move |read: fn(&Design) -> f64| Signal::derive(move || read(&design.read()));
    let edit = move |change: &dyn Fn(&mut Design)| app.edit(|setup| change(&mut setup.experiments.design));
    let unless = move |wanted: &'static [Experiment]| move || !wanted.contains(&design.read().experiment);
    let mut studies = texts(&["Usual for the size"]);
    studies.extend(CaseStudy::all().map(|study| Scenario::Study(study).title()));
    view! {
        <div class="source design sections">
            <Segmented
                label="Experiment"
                options=texts(&TITLES)
                chosen=index(|design| design.experiment as usize)
                on_choose=move |at: usize| edit(&|design| (design.experiment, design.repetitions) = (Experiment::ALL[at], None))
            />
            <Select
                label="Size"
                options=texts(&SIZES)
                chosen=index(|design| design.size as usize)
                on_choose=move |at: usize| edit(&|design| (design.size, design.repetitions) = (Size::ALL[at], None))
            />
            <div class="field seed">
                <Term means=glossary::SEED>"Seed"</Term>
                <NumberField
                    label="Seed"
                    value=number(|design| design.seed as f64)
                    on_change=move |seed: f64| edit(&|design| design.seed = (seed as u32).into())
                />
            </div>
            <div class="rows" hidden=unless(&[Experiment::Accuracy, Experiment::Adaptation])>
                <Slider
                    label="Observations"
                    domain=Domain::Integer { min: FEWEST_ROWS as f64, max: MOST_ROWS as f64 }
                    value=number(|design| design.rows.clamp(FEWEST_ROWS, MOST_ROWS) as f64)
                    on_input=move |rows: f64| edit(&|design| design.rows = rows as usize)
                />
            </div>
            <div hidden=unless(&[Experiment::Planners, Experiment::Preparation])>
                <Select
                    label="Set-up"
                    options=studies
                    chosen=index(|design| CaseStudy::all().position(|study| Some(study) == design.study).map_or(0, |at| at + 1))
                    on_choose=move |at: usize| edit(&|design| design.study = CaseStudy::all().take(at).last())
                />
            </div>
            <div hidden=unless(&[Experiment::Planners])>
                <Select
                    label="Predictor"
                    options=texts(&Kind::ALL.map(Kind::title))
                    chosen=index(|design| design.predictor as usize)
                    on_choose=move |at: usize| edit(&|design| design.predictor = Kind::ALL[at])
                />
            </div>
        </div>
    }
}
