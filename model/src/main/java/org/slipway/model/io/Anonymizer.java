package org.slipway.model.io;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.Network;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.Partition;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Credential;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.WorkloadSettings;
import org.slipway.model.scenario.Event;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.LastPass;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.pbspro.FairShareSettings;
import org.slipway.model.schedulers.pbspro.PbsProSettings;
import org.slipway.model.workload.Access;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.AdvanceReservation.Terms;
import org.slipway.model.workload.Company;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Owner;
import org.slipway.model.workload.Request;

/**
 * Replaces users, groups, accounts, job names, reservations, switches and hosts, each always by the same name and in
 * their order, and drops all free text. Partitions, QOS, features and licences keep their names.
 */
public final class Anonymizer {
    private final Map<String, TreeMap<String, String>> names = new HashMap<>();

    /** A label that is a user's, an account's or a group's name stays that. */
    private final String labelKind;

    private Anonymizer(Cluster cluster) {
        labelKind = switch (cluster.partitions().get(0).terms().rules().labels().source()) {
            case USER -> "user";
            case ACCOUNT -> "account";
            case GROUP -> "group";
            case NONE, GIVEN -> "label";
        };
    }

    /** The edits become part of the snapshot, since they name what is replaced. */
    public static Input of(Input input) {
        Anonymizer anonymizer = new Anonymizer(input.snapshot().cluster());
        // The first pass only gathers the names.
        anonymizer.series(input);
        anonymizer.names.forEach((kind, known) -> {
            int width = Integer.toString(known.size()).length();
            int number = 0;
            for (Map.Entry<String, String> name : known.entrySet()) {
                name.setValue(kind + StringUtils.leftPad(Integer.toString(++number), width, '0'));
            }
        });
        return anonymizer.series(input);
    }

    private String name(String kind, String real) {
        if (real.isEmpty() || real.equals(Credential.DEFAULT) || (kind.equals("account") && real.equals("root"))) {
            return real;
        }
        return names.computeIfAbsent(kind, any -> new TreeMap<>()).computeIfAbsent(real, same -> same);
    }

    private List<String> names(String kind, List<String> list) {
        return list.stream()
                .map(real -> real.startsWith("-") ? "-" + name(kind, real.substring(1)) : name(kind, real))
                .toList();
    }

    /** The number stays, since it tells the neighbours, and on a torus the place. */
    private String host(String real) {
        String stem = real.replaceFirst("(?:[0-9A-Z]{3,4}|\\d+)$", "").replaceFirst("\\d+$", "");
        return name("host", stem.isEmpty() ? " " : stem) + "-" + real.substring(stem.length());
    }

    private String hosts(String list) {
        return HostList.expand(list).stream().map(this::host).collect(Collectors.joining(","));
    }

    private Input series(Input input) {
        return input(input).withOthers(input.others().stream().map(this::input).toList());
    }

    private Input input(Input input) {
        if (input.scenario().periods().size() > 1) {
            throw new BadInputException("edits that have a time cannot be made anonymous; leave them out");
        }
        Snapshot real = input.scenario().edited();
        // The jobs have been scaled once already.
        Policy policy = real.policy()
                .with(WorkloadSettings.SCALE.is(100L))
                .with(WorkloadSettings.SLACK.is(100L))
                .with(PbsProSettings.LIMITS.is(
                        real.policy().get(PbsProSettings.LIMITS).renaming(this::holder)));
        Snapshot snapshot = real.withCluster(cluster(real.cluster()))
                .withJobs(real.jobs().stream().map(this::job).toList())
                .withReservations(
                        real.reservations().stream().map(this::reservation).toList())
                .withPolicy(policy)
                .withAccounting(accounting(real.accounting(), policy));
        Observations seen = input.scenario().edits().isEmpty() ? observations(input.observations()) : Observations.NONE;
        // A saved file has its remarks only as text, in which the names follow a colon.
        List<String> remarks = input.notModelled().stream()
                .map(remark -> remark(remark.replaceFirst(": .*", "")))
                .toList();
        return new Input(
                "anonymous", Scenario.of(snapshot), input.endedJobs(), seen, List.of(), remarks, List.of(), List.of());
    }

    private Cluster cluster(Cluster real) {
        List<Node> nodes = real.nodes().stream()
                .map(node -> node.renamed(host(node.name())).withState(node.state(), ""))
                .toList();
        List<Network.Unit> units = real.network().units().stream()
                .map(one -> new Network.Unit(name("switch", one.name()), one.nodes(), names("switch", one.children())))
                .toList();
        List<Partition> partitions = real.partitions().stream()
                .map(one -> one.renaming(account -> name("account", account), user -> name("user", user)))
                .toList();
        return Cluster.of("anonymous", nodes, partitions, real.licences())
                .withTorus(real.torus())
                .withNetwork(new Network(units, real.network().blockSizes()));
    }

    private Job job(Job job) {
        Owner real = job.owner();
        Owner owner = new Owner(
                name("user", real.user()), name("account", real.account()), real.qos(), name("group", real.group()));
        String reservation = name("reservation", job.gates().reservation());
        Request request = job.request();
        Company company = request.company();
        Company unlabelled = new Company(company.ownUser(), name(labelKind, company.label()), company.sharesCores());
        return job.renamed(job.id().startsWith(Job.UNSEEN) ? job.name() : name("job", job.name()), owner)
                .withGates(job.gates().withReservation(reservation))
                .withRequest(request.with(request.locality(), unlabelled));
    }

    /** Of a kind of credential or of access. */
    private String holder(Enum<?> kind, String real) {
        return Set.of("USER", "GROUP", "ACCOUNT").contains(kind.name())
                ? name(kind.name().toLowerCase(Locale.ROOT), real)
                : real;
    }

    private AdvanceReservation reservation(AdvanceReservation real) {
        Terms terms = real.terms();
        List<Access> access = terms.access().stream()
                .map(one -> new Access(one.kind(), holder(one.kind(), one.value()), one.mandatory()))
                .toList();
        Terms hidden =
                new Terms(terms.flags(), names("user", terms.users()), names("account", terms.accounts()), access);
        return real.renamed(name("reservation", real.name()), hidden);
    }

    /** In PBS's fair share tree, the accounts may stand for groups, and the unknown group is found by its name. */
    private Accounting accounting(Accounting real, Policy policy) {
        String kind = policy.get(FairShareSettings.ENTITY) == FairShareSettings.Entity.EGROUP ? "group" : "account";
        UnaryOperator<String> account =
                name -> name.equals("root") || name.equals(FairShareSettings.UNKNOWN_GROUP) ? name : name(kind, name);
        Accounting hidden = real.withEach(one ->
                one.renamed(account.apply(one.account()), name("user", one.user()), account.apply(one.parent())));
        List<Credential> credentials = real.credentials().stream()
                .map(one -> one.renamed(holder(one.kind(), one.name())))
                .toList();
        return new Accounting(hidden.associations(), real.qualities(), credentials);
    }

    private Observations observations(Observations real) {
        Map<String, String> planned = new LinkedHashMap<>(real.plannedNodes());
        planned.replaceAll((job, list) -> hosts(list));
        Map<String, String> reasons = new LinkedHashMap<>(real.reasons());
        reasons.replaceAll((job, code) -> code.replaceFirst("[^A-Za-z].*", ""));
        List<Event> events = new ArrayList<>();
        for (Event one : real.events()) {
            if (one.kind() != Event.Kind.CONTRADICTION) {
                String text = one.kind() == Event.Kind.NODE_DELAYED ? one.text() : "(removed)";
                events.add(new Event(one.at(), one.kind(), one.job(), hosts(one.nodes()), one.value(), text));
            }
        }
        List<Job> ended = real.past().jobs().stream().map(this::job).toList();
        Map<String, List<String>> remarks = new LinkedHashMap<>(real.notModelled());
        remarks.replaceAll((job, its) -> its.stream().map(this::remark).toList());
        LastPass pass = real.lastPass();
        return real.with(
                        planned,
                        reasons,
                        events,
                        new Past(ended, real.past().waits(), real.past().earlierWaits()))
                .hiding(
                        remarks,
                        new LastPass(
                                pass.at(),
                                pass.cutShort(),
                                pass.evaluated(),
                                pass.changed().stream().map(this::job).toList()));
    }

    /** A remark may quote a setting whose value names people, hosts or paths. Only numbers and Slurm's own words stay. */
    private String remark(String real) {
        return real.replaceAll("=(?![\\dA-Z_:,-]+(?:\\s|$))\\S+", "=(removed)");
    }
}
