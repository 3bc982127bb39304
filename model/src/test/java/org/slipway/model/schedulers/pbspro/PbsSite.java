package org.slipway.model.schedulers.pbspro;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.Fixtures;
import org.slipway.model.io.Inputs;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.Run;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;

/** Writes a small site as PBS's own commands list it, at 09:00. */
public final class PbsSite {
    private final List<String> records = new ArrayList<>(List.of("2026-05-04T09:00:00"));
    private final List<String> options = new ArrayList<>(List.of("strict_ordering: true ALL"));
    private final List<String> settings =
            new ArrayList<>(List.of("set server backfill_depth = 100", "set sched opt_backfill_fuzzy = off"));

    private PbsSite record(String heading, List<String> usual, String... more) {
        records.add(Stream.concat(
                        Stream.of(more),
                        usual.stream()
                                .filter(line ->
                                        Stream.of(more).noneMatch(own -> own.startsWith(line.split("=", -1)[0]))))
                .collect(Collectors.joining("\n    ", heading + "\n    ", "\n")));
        return this;
    }

    /** Its resources are given as in {@code ncpus=8 switch=s1}, and its attributes as in {@code .Priority=5}. */
    public PbsSite vnode(String name, String resources) {
        Stream<String> lines = Stream.of(resources.split(" "))
                .map(one ->
                        (one.startsWith(".") ? one.substring(1) : "resources_available." + one).replace("=", " = "));
        return record(
                name,
                List.of(),
                Stream.concat(Stream.of("Mom = mom", "state = free"), lines).toArray(String[]::new));
    }

    /** It began at 08:00, and has the whole of its walltime to run. */
    public PbsSite running(int id, String vnodes, String walltime, String... more) {
        String select = vnodes.replaceAll("\\(\\w+", "1").replace(")", "");
        return job(
                Integer.toString(id),
                select,
                walltime,
                Stream.concat(
                                Stream.of(
                                        "job_state = R", "stime = Mon May  4 08:00:00 2026", "exec_vnode = " + vnodes),
                                Stream.of(more))
                        .toArray(String[]::new));
    }

    /** The request is a select, and then perhaps a place. */
    public PbsSite job(String id, String request, String walltime, String... more) {
        String[] words = (request + " free").split(" ", -1);
        return record(
                "Job Id: " + id + ".srv",
                List.of(
                        "job_state = Q",
                        "Job_Owner = ada@srv",
                        "egroup = chem",
                        "queue = work",
                        "qtime = Mon May  4 07:00:00 2026",
                        "Resource_List.select = " + words[0],
                        "Resource_List.place = " + words[1],
                        "Resource_List.walltime = " + walltime),
                more);
    }

    public PbsSite reservation(String name, String vnodes, String from, String to, String... more) {
        return record(
                "Resv ID: " + name + ".srv",
                List.of(
                        "reserve_state = RESV_CONFIRMED",
                        "queue = " + name,
                        "resv_nodes = " + vnodes,
                        "reserve_start = Mon May 04 " + from + ":00 2026",
                        "reserve_end = Mon May 04 " + to + ":00 2026"),
                more);
    }

    /** Lines of qmgr, without their {@code set}. */
    public PbsSite set(String... lines) {
        Stream.of(lines).forEach(line -> settings.add("set " + line));
        return this;
    }

    /** Lines of {@code sched_config}. */
    public PbsSite option(String... lines) {
        options.addAll(List.of(lines));
        return this;
    }

    /** Lines of pbsfs, each as a name, its group's number, its own, its shares and its usage. */
    public PbsSite shares(String... members) {
        options.add("Fairshare usage units are in: cput");
        Stream.of(members)
                .map(member -> "%-10s: Grp: %-5s  cgrp: %-5s Shares: %-6s Usage: %-6s Perc: 10.000%%"
                        .formatted((Object[]) member.split(" ")))
                .forEach(options::add);
        return this;
    }

    public Input open() {
        return Inputs.pasted(text()).input();
    }

    public String text() {
        return Stream.of(records, settings, List.of("set queue work queue_type = Execution"), options)
                .flatMap(List::stream)
                .collect(Collectors.joining("\n", "", "\n"));
    }

    public List<String> plan() {
        return plan(open().scenario());
    }

    /** In queue order, such as {@code 2 10:00:00 n[1-2]} or {@code 3 depth}. */
    public static List<String> plan(Scenario scenario) {
        Run run = Fixtures.run(scenario);
        return run.planAt(run.begin()).waiting().stream()
                .map(entry -> run.tasks().job(entry.job()).id() + " "
                        + (entry.start() == Times.NONE
                                ? entry.reason().key()
                                : TimeBase.CALENDAR.format(entry.start()).substring(11) + " "
                                        + scenario.edited().cluster().hostList(entry.nodes())))
                .toList();
    }
}
