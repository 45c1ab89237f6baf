//! Plans a week of shifts: an exact cover with multiplicities, colours and costs.

use pavane::cover::{Cheapest, Counter, NamedBuilder};

const DAYS: [&str; 5] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"];
const TEAMS: [&str; 4] = ["north", "south", "east", "west"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Item {
    /// Each day needs two teams.
    Day(&'static str),
    /// Each team works two or three days.
    Team(&'static str),
    /// A team keeps one site all week, and the teams of a day work at one site.
    SiteOfTeam(&'static str),
    SiteOfDay(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Site {
    Harbour,
    Quarry,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let primary = DAYS.map(Item::Day).into_iter().chain(TEAMS.map(Item::Team));
    let secondary = DAYS.map(Item::SiteOfDay).into_iter().chain(TEAMS.map(Item::SiteOfTeam));
    let mut rota = NamedBuilder::with_colours(primary, secondary)?;
    for day in DAYS {
        rota.set_bounds(&Item::Day(day), 2..=2)?;
    }
    for team in TEAMS {
        rota.set_bounds(&Item::Team(team), 2..=3)?;
    }

    // An option's number is its place in this list.
    let mut shifts = Vec::new();
    for (day, d) in DAYS.into_iter().zip(0..) {
        for (team, t) in TEAMS.into_iter().zip(0..) {
            for (site, s) in [Site::Harbour, Site::Quarry].into_iter().zip(0..) {
                let travel = 1 + (3 * d + 5 * t + 7 * s + d * t) % 9;
                let entries = [
                    (Item::Day(day), None),
                    (Item::Team(team), None),
                    (Item::SiteOfDay(day), Some(site)),
                    (Item::SiteOfTeam(team), Some(site)),
                ];
                rota.add_entries(entries, travel)?;
                shifts.push((day, team, site));
            }
        }
    }

    let rota = rota.build();
    println!("There are {} rotas.", Counter::new(rota.problem()).count());
    for best in Cheapest::new(rota.problem()).find().solutions {
        println!("The least travel is {}:", best.cost);
        for option in best.options {
            let (day, team, site) = shifts[option.index()];
            println!("  {day}: {team} at the {site:?}");
        }
    }
    Ok(())
}
