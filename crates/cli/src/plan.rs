//! `tunelab plan`: an adaptation for each case.

use anyhow::{Context, Result, ensure};
use tunelab_engine::job::Pool;
use tunelab_engine::plan::{Goal, Limit, Plan, PlanError, Planner, Problem, Settings};
use tunelab_engine::space::{Role, SemanticSpace};
use tunelab_import::{number_cell, point_cells, write_csv};

use crate::cases::CasesArgs;
use crate::data::DataArgs;
use crate::fit::variables;
use crate::knowledge::PredictorArgs;
use crate::note;
use crate::pool::Threads;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    cases: CasesArgs,
    #[command(flatten)]
    predictor: PredictorArgs,
    /// direct, genetic, xda, xdav2-shap, xdav2-permutation, nsga3, fitest or random
    #[arg(long, value_name = "P", default_value_t)]
    planner: Planner,
    /// balanced (TUNE's score), preferred (XDA's score among valid points) or safest [default: balanced]
    #[arg(long, value_name = "G")]
    goal: Option<Goal>,
    /// From 0, which trusts the mean prediction, to 1, which trusts its lower bound [default: suits the predictor]
    #[arg(long, value_name = "C", value_parser = caution)]
    caution: Option<f64>,
    /// Configuration variables that must stay as they are
    #[arg(long, value_name = "VARIABLES")]
    lock: Vec<String>,
    #[command(flatten)]
    data: DataArgs,
}

fn caution(text: &str) -> Result<f64> {
    text.parse().ok().filter(|caution| (0.0..=1.0).contains(caution)).context("choose a number from 0 to 1")
}

impl Args {
    /// Checked before any learning, so that a refusal is quick.
    fn settings(&self, space: &SemanticSpace) -> Result<Settings> {
        let configuration = space.with_role(Role::Configuration);
        ensure!(
            !configuration.is_empty(),
            "There is nothing to adapt. Name the variables that a planner may set, with --configuration or --space."
        );
        let mut limits = vec![Limit::Free; space.variables.len()];
        variables(&self.lock, space)?.into_iter().for_each(|variable| limits[variable] = Limit::Locked);
        ensure!(configuration.iter().any(|&variable| limits[variable] == Limit::Free), PlanError::AllLocked);

        if !self.planner.follows_goal() && self.goal.is_some_and(|goal| goal != Goal::Preferred) {
            note(format_args!("The planner {} takes no goal, so --goal has no effect.", self.planner));
        }
        let prefers = configuration.iter().any(|&variable| space.variables[variable].prefer.is_some());
        if self.goal == Some(Goal::Preferred) && !prefers {
            note("No configuration variable has \"prefer\" in a space file, so every score is 0.");
        }
        let (goal, caution, seed) = (self.goal.unwrap_or_default(), self.caution, self.data.seed);
        Ok(Settings { goal, limits, caution, seed, ..Settings::default() })
    }
}

pub fn run(args: Args) -> Result<String> {
    let data = args.data.load()?;
    let settings = args.settings(&data.space)?;
    let cases = args.cases.load(&data.space, &args.data.read)?;
    let knowledge = args.predictor.knowledge(data, args.data.seed)?;

    let threads = Threads::new();
    threads.stage("Planning", 0.0..1.0);
    let plans = threads.each(cases.rows().zip(0..).collect(), |(state, case)| {
        // With one seed for all, `random` would give every case the same draw.
        let settings = Settings { seed: settings.seed.wrapping_add(case), ..settings.clone() };
        Problem::new(&knowledge, state, &settings).map(|problem| args.planner.plan(&problem))
    });
    drop(threads);
    let plans = plans.into_iter().collect::<Result<Vec<_>, _>>()?;
    let invalid = plans.iter().filter(|plan| !plan.valid).count();
    if invalid > 0 {
        note(format_args!("In {invalid} of {} cases nothing found meets every target; see \"valid\".", plans.len()));
    }
    Ok(as_csv(&knowledge.space, &plans))
}

fn as_csv(space: &SemanticSpace, plans: &[Plan]) -> String {
    let mut header: Vec<_> = space.variables.iter().map(|variable| variable.name.clone()).collect();
    let probabilities = space.requirements.iter().map(|requirement| format!("p_{}", requirement.name));
    for name in probabilities.chain(["valid", "cost", "score"].map(String::from)) {
        if header.contains(&name) {
            note(format_args!("Two columns are named {name:?}: first the variable, then the plan's own."));
        }
        header.push(name);
    }
    let line = |plan: &Plan| {
        let mut cells = point_cells(space, &plan.point);
        cells.extend(plan.probabilities.iter().copied().map(number_cell));
        cells.extend([plan.valid.to_string(), number_cell(plan.cost), number_cell(plan.score)]);
        cells
    };
    write_csv([header].into_iter().chain(plans.iter().map(line)))
}
