package org.slipway.model.schedulers.pbspro;

import static org.slipway.model.policy.Entries.flag;
import static org.slipway.model.policy.Entries.number;
import static org.slipway.model.policy.Entries.seconds;
import static org.slipway.model.policy.Entries.setting;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Domain;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Setting.Group;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Owner;

/** The options of {@code sched_config} for fair share. The tree itself is the snapshot's accounts. */
public final class FairShareSettings {
    /** Whose usage counts. The names are PBS's. */
    public enum Entity {
        EUSER("euser"),
        EGROUP("egroup"),
        ACCOUNT("Account_Name");

        private final String attribute;

        Entity(String attribute) {
            this.attribute = attribute;
        }

        public static Entity parse(String text) {
            return Stream.of(values())
                    .filter(one -> one.attribute.equalsIgnoreCase(text.strip()))
                    .findFirst()
                    .orElseThrow(() -> new BadInputException("'" + text + "' is not euser, egroup or Account_Name"));
        }

        public String of(Owner owner) {
            return switch (this) {
                case EUSER -> owner.user();
                case EGROUP -> owner.group();
                case ACCOUNT -> owner.account();
            };
        }

        @Override
        public String toString() {
            return attribute;
        }
    }

    /** The group of the entities that {@code resource_group} does not list. */
    public static final String UNKNOWN_GROUP = "unknown";

    /** What a formula or a key can name of the job's entity. */
    public static final Set<String> VARIABLES =
            Set.of("fairshare_perc", "fair_share_perc", "fairshare_tree_usage", "fairshare_factor");

    public static final Setting<Boolean> ON = flag("pbs-fair-share", "Fair share", Group.PBS, false)
            .help(
                    "On, the jobs that the formula does not tell apart go by who has used least of their share, from the top of the tree down.")
            .pbs("fair_share")
            .when(PbsProSettings::sorts);

    public static final Setting<Entity> ENTITY = setting(
                    "pbs-share-entity",
                    "Shares belong to",
                    Group.PBS,
                    new Domain.Text<>(Entity.class, Entity::parse, "euser, egroup or Account_Name"),
                    Entity.EUSER)
            .help("The attribute of a job that names its leaf of the tree.")
            .pbs("fairshare_entity")
            .when(FairShareSettings::tracksUsage);

    public static final Setting<SortFormula> USAGE = setting(
                    "pbs-share-usage",
                    "Usage is",
                    Group.PBS,
                    new Domain.Text<>(SortFormula.class, SortFormula::new, "arithmetic such as cput or ncpus*walltime"),
                    new SortFormula("cput"))
            .help("What a job is charged. Every core is taken to be busy, so cput is ncpus times walltime.")
            .pbs("fairshare_usage_res")
            .when(FairShareSettings::tracksUsage);

    public static final Setting<Long> DECAY_TIME = number(
                    "pbs-share-period", "Usage decays every", Group.PBS, Times.DAY)
            .over(seconds(1, Times.YEAR, "1h 6h 12h 1d 3d 7d 30d"))
            .help("How often all usage is multiplied by the factor.")
            .pbs("fairshare_decay_time")
            .when(FairShareSettings::tracksUsage);

    public static final Setting<Double> DECAY_FACTOR = setting(
                    "pbs-share-decay",
                    "Decay factor",
                    Group.PBS,
                    new Domain.Text<>(
                            Double.class, FairShareSettings::fraction, "a number between 0 and 1, such as 0.5"),
                    0.5)
            .help("What is left of the usage after each decay.")
            .pbs("fairshare_decay_factor")
            .when(FairShareSettings::tracksUsage);

    public static final List<Setting<?>> ALL = List.of(ON, ENTITY, USAGE, DECAY_TIME, DECAY_FACTOR);

    private FairShareSettings() {}

    /** A formula or a key can use the tree while {@code fair_share} itself is off. */
    public static boolean tracksUsage(Policy policy) {
        return PbsProSettings.sorts(policy)
                && (policy.get(ON)
                        || policy.get(PbsProSettings.FORMULA).names().stream().anyMatch(VARIABLES::contains)
                        || policy.get(PbsProSettings.JOB_KEYS).keys().stream()
                                .map(SortKeys.Key::name)
                                .anyMatch(VARIABLES::contains));
    }

    private static Double fraction(String text) {
        double value = NumberUtils.toDouble(text.strip());
        if (!(value > 0 && value < 1)) {
            throw new BadInputException("'" + text + "' is not a number between 0 and 1, such as 0.5");
        }
        return value;
    }
}
