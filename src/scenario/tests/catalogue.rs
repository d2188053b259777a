use super::*;
use crate::rules::{Keyword, Quality, Skill, Zone};
use crate::scenario::{Catalogue, Section};
use crate::text::Name;

/// Each line of `printed` is the name of a stock entry, and then what `describe` makes of that entry.
#[track_caller]
fn assert_printed(printed: &str, describe: impl Fn(&Catalogue, &Name) -> String) {
    for line in printed.trim().lines().map(str::trim) {
        let (name, figures) = line.split_once(' ').unwrap_or((line, ""));
        assert_eq!(describe(&Catalogue::stock(), &Name::new(name)), figures, "{name}");
    }
}

#[test]
fn the_weapons_have_their_printed_figures() {
    let weapons = |stock: &Catalogue, name: &Name| {
        let it = stock.weapon(name).unwrap();
        let qualities =
            Quality::all().filter(|&quality| it.has(quality)).map(|quality| format!(" {quality} {}", it.rank(quality)));
        let ammo = it.limited_ammo.map(|ammo| format!(" [{ammo}]"));
        format!("{} {} {}{}", it.range, it.damage, it.crit, String::from_iter(qualities.chain(ammo)))
    };
    let printed = "
        auto-blaster close 3 5 auto_fire 1
        light-blaster close 4 4
        heavy-blaster close 5 4
        light-laser close 5 3
        medium-laser close 6 3
        heavy-laser short 6 3
        quad-laser close 5 3 linked 3 accurate 1
        light-ion close 5 4 ion 1
        medium-ion short 6 4 ion 1
        heavy-ion medium 7 4 slow_firing 1 ion 1
        concussion-missile short 6 3 breach 4 blast 4 guided 3 slow_firing 1 [3]
        proton-torpedo short 8 2 breach 6 blast 6 guided 2 slow_firing 1 [3]
        light-turbolaser medium 9 3 breach 2 slow_firing 1
        medium-turbolaser long 10 3 breach 3 slow_firing 1
        heavy-turbolaser long 11 3 breach 4 slow_firing 2
        light-tractor close 0 0 tractor 2
        medium-tractor short 0 0 tractor 4
        heavy-tractor short 0 0 tractor 6";
    assert_printed(printed, weapons);
}

#[test]
fn the_classes_have_their_printed_figures() {
    let classes = |stock: &Catalogue, name: &Name| {
        let it = stock.class(name).unwrap();
        let defense: Vec<_> = it.zones().iter().map(|&zone| it.defense[zone].to_string()).collect();
        let (hull, strain, thousands) =
            (it.hull_trauma_threshold, it.system_strain_threshold, it.price.unwrap() / 1000);
        let motion = format!("{} {} {}", it.silhouette, it.speed, it.handling);
        format!(
            "{motion} {} {} {hull} {strain} {} {thousands}k {}",
            defense.join("/"),
            it.armor,
            it.hyperdrive,
            it.massive
        )
    };
    let printed = "
        y-wing 3 4 0 1/1 3 12 10 true 80k 0
        y-wing-s3 3 4 0 1/1 3 12 10 true 80k 0
        tie-ln 3 5 3 0/0 2 6 8 false 50k 0
        tie-interceptor 3 6 3 0/0 2 6 10 false 75k 0
        tie-bomber 3 4 0 0/0 3 9 8 false 110k 0
        tie-defender 3 4 2 1/1 3 10 10 true 300k 0
        x-wing 3 5 1 1/1 3 10 10 true 120k 0
        a-wing 3 6 3 1/0 2 6 6 true 150k 0
        b-wing 3 4 -1 2/1 3 15 6 true 150k 0
        z-95 3 4 1 1/0 3 9 8 false 55k 0
        cloakshape 3 4 0 0/0 3 10 8 false 38k 0
        hwk-290 3 4 1 1/1 2 18 18 true 70k 0
        yt-1300 4 3 -1 1/1 3 22 15 true 100k 0
        yt-2400 4 3 0 1/1 4 25 18 true 130k 0
        firespray 4 4 0 1/1 4 15 12 true 80k 0
        lambda 4 3 0 2/1 4 25 15 true 140k 0
        gozanti 5 2 -3 2/2/2/1 5 50 36 true 200k 0
        cr90 5 3 -1 2/1/1/2 5 50 25 true 1200k 0
        nebulon-b 6 3 -1 2/2/2/2 6 71 40 true 8500k 0
        star-destroyer 8 2 -3 3/3/3/2 10 145 60 true 150000k 2";
    assert_printed(printed, classes);
}

/// Each weapon as `COUNTx DAMAGE L<linked> [ammunition] arcs`, in order of name; `T` is a turret.
#[test]
fn the_classes_have_their_printed_weapons() {
    let describe = |it: &Weapon| {
        let arcs = Zone::all().filter(|&zone| it.arcs.covers(zone)).map(|zone| &zone.word()[..1]);
        let parts = [
            it.count.map(|count| format!("{count}x")),
            Some(it.damage.to_string()),
            it.has(Quality::Ion).then(|| "ion".to_owned()),
            it.has(Quality::Linked).then(|| format!("L{}", it.rank(Quality::Linked))),
            it.limited_ammo.map(|ammo| format!("[{ammo}]")),
            Some(if it.turret { "T".to_owned() } else { arcs.collect() }).filter(|arcs| arcs != "f"),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    };
    let armament = |stock: &Catalogue, name: &Name| {
        stock.class(name).unwrap().weapons.iter().map(describe).collect::<Vec<_>>().join(", ")
    };
    let printed = "
        y-wing 5 ion L1, 6 L1, 8 L1 [8]
        y-wing-s3 5 ion L1 T, 6 L1, 8 L1 [8]
        tie-ln 6 L1
        tie-interceptor 6 L3
        tie-bomber 5 L1, 6 L1 [12]
        tie-defender 5 ion L1, 6 L3, 6 L1 [6]
        x-wing 6 L3, 8 L1 [6]
        a-wing 5 L1, 6 L1 [6]
        b-wing 3, 5 ion L2, 6, 8 L1 [8]
        z-95 5 L1, 6 L1 [6]
        cloakshape 5 L1, 6 L1 [6]
        hwk-290
        yt-1300 6 T, 6 T
        yt-2400 6 L1 T, 6 L1 T
        firespray 3, 0
        lambda 4 L1 a, 4 L1, 5 L1
        gozanti 2x 6 L1 p, 2x 5 L3 T, 2x 6 L1 s, 1x 8 [3]
        cr90 2x 9 p, 2x 9 s, 2x 10 L1 T
        nebulon-b 3x 5 a, 3x 5, 3x 5 p, 6x 10 fpa, 3x 5 s, 6x 10 fsa, 3x 0
        star-destroyer 10x 9 ion fps, 10x 11 L1 fps, 10x 9, 10x 9 ion fp, 10x 9 p, 15x 6 ion p, 10x 11 L1 fp, \
            10x 9 ion fs, 10x 9 s, 15x 6 ion s, 10x 11 L1 fs, 10x 0";
    assert_printed(printed, armament);
}

#[test]
fn the_characters_have_their_printed_figures() {
    let characters = |stock: &Catalogue, name: &Name| {
        let it = stock.character(name).unwrap();
        let ranks = Skill::all()
            .map(|it| -> &str { it.word() })
            .zip(it.skills)
            .chain(it.talents.iter().map(|(name, ranks)| (name.as_str(), *ranks)));
        let ranks = ranks.filter(|&(_, ranks)| ranks > 0).map(|(name, ranks)| format!(" {name} {ranks}"));
        let rest = ranks
            .chain(it.group_skills.iter().map(|skill| format!(" {skill}")))
            .chain(it.droid.then(|| " droid".into()));
        let characteristics = it.characteristics.map(|value| value.to_string()).concat();
        format!("{} {characteristics} {}{}", it.tier, it.strain_threshold, String::from_iter(rest))
    };
    let printed = "
        tie-pilot minion 232222 12 gunnery piloting
        rebel-pilot minion 232322 12 gunnery piloting cool
        imperial-gunner minion 222222 12 gunnery
        pirate minion 231212 12 cool
        tie-ace rival 242322 12 gunnery 2 piloting 2
        rebel-ace rival 242322 12 gunnery 2 piloting 3 cool 3
        smuggler rival 232323 12 piloting 3 cool 1 vigilance 1 adversary 1 skilled_jockey 2
        astromech rival 112211 11 piloting 2 mechanics 2 computers 3 astrogation 3 cool 2 astromech 1 droid
        pirate-captain nemesis 442323 12 gunnery 2 cool 3 leadership 2 adversary 2
        rookie pc 232222 12 gunnery 1 piloting 1
        veteran pc 232222 12 gunnery 2 piloting 2 cool 1
        ace pc 242322 14 gunnery 3 piloting 3 cool 2
        mechanic pc 224222 12 mechanics 2 computers 2 astrogation 1";
    assert_printed(printed, characters);
}

#[test]
fn every_entry_written_out_reads_back_the_same_under_a_new_name() {
    let stock = Catalogue::stock();
    for (section, name) in
        Section::all().flat_map(|section| Catalogue::stock_names(section).into_iter().map(move |it| (section, it)))
    {
        let text = stock.to_toml(section, &name).unwrap().replacen(&format!(".{name}]"), ".copy]", 1);
        let copy = Catalogue::from_toml("copy", &text).unwrap().to_toml(section, &Name::new("copy"));
        assert_eq!(copy, Some(text));
    }
}

#[test]
fn every_policy_needs_only_a_pilot() {
    for policy in Catalogue::stock_names(Section::Policies) {
        let scenario = with_ship(&format!("class = 'hwk-290', pilot = 'ace', policy = '{policy}'"), "").unwrap();
        assert_eq!(scenario.warnings(), [], "{policy}");
    }
}
