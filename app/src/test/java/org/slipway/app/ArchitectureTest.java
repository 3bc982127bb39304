package org.slipway.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.slipway.model.policy.Preset;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Observations;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.Simulator;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("org.slipway");
    private static final List<String> LAYERS = List.of(
            "model.message",
            "model.time",
            "model.resource",
            "model.cluster",
            "model.workload",
            "model.policy",
            "model.scenario",
            "model.sched",
            "model.schedulers",
            "model.sim",
            "model.explain",
            "model.study",
            "model.io",
            "model.report",
            "model.lesson",
            "model.api",
            "views",
            "app");

    private static final List<String> NEUTRAL = List.of("resource", "sched", "sim");

    @Test
    void aPackageUsesOnlyThoseBeforeIt() {
        for (int layer = 0; layer < LAYERS.size() - 1; layer++) {
            noClasses()
                    .that()
                    .resideInAPackage("org.slipway." + LAYERS.get(layer) + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(LAYERS.stream()
                            .skip(layer + 1)
                            .map(later -> "org.slipway." + later + "..")
                            .toArray(String[]::new))
                    .check(CLASSES);
        }
    }

    @Test
    void theModelThePaintersAndTheCommandLineNeedNoJavaFx() {
        noClasses()
                .that()
                .resideInAnyPackage("org.slipway.model..", "..views.drawing..", "..app.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("javafx..")
                .check(CLASSES);
    }

    @Test
    void viewsNeverSchedule() {
        noClasses()
                .that()
                .resideInAPackage("org.slipway.views..")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Simulator.class)
                .orShould()
                .callMethod(Run.class, "planAt", long.class)
                .check(CLASSES);
    }

    @Test
    void noPackageIsInACycle() {
        slices().matching("org.slipway.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void noSchedulerUsesAnother() {
        slices().matching("..model.schedulers.(*)..")
                .should()
                .notDependOnEachOther()
                .check(CLASSES);
    }

    /** Names in comments and in strings count too, so the sources are read. */
    @Test
    void theToolkitAndTheSimulatorNameNoScheduler() throws IOException {
        noClasses()
                .that()
                .resideInAnyPackage(
                        NEUTRAL.stream().map(name -> "..model." + name + "..").toArray(String[]::new))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..model.schedulers.*..")
                .check(CLASSES);
        for (String name : NEUTRAL) {
            try (Stream<Path> files = Files.walk(Path.of("../model/src/main/java/org/slipway/model", name))) {
                assertThat(files.filter(Files::isRegularFile))
                        .isNotEmpty()
                        .allSatisfy(file -> assertThat(file)
                                .content(UTF_8)
                                .doesNotContainPattern("(?i:slurm|maui|moab|pbs|torque|textbook|fcfs)|EASY"));
            }
        }
    }

    @Test
    void theEngineSeesNoObservationPresetOrClock() {
        noClasses()
                .that()
                .resideInAnyPackage("..model.sched..", "..model.sim..")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Input.class, Preset.class)
                .orShould()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(CLASSES);
    }

    @Test
    void noSchedulerSeesAnObservation() {
        noClasses()
                .that()
                .resideInAPackage("..model.schedulers..")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Input.class, Observations.class)
                .check(CLASSES);
    }

    @Test
    void theLibraryShowsNoInternalType() {
        assertThat(CLASSES.stream()
                        .filter(type -> type.getPackageName().endsWith("model.api"))
                        .flatMap(type -> type.getCodeUnits().stream())
                        .filter(unit -> unit.getModifiers().contains(JavaModifier.PUBLIC))
                        .flatMap(unit -> unit.getAllInvolvedRawTypes().stream())
                        .map(JavaClass::getPackageName))
                .isNotEmpty()
                .allMatch(name -> name.isEmpty() || name.startsWith("java.") || name.endsWith("model.api"));
    }
}
