package org.slipway.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.slipway.model.engine.Run;
import org.slipway.model.engine.Simulator;
import org.slipway.model.policy.Preset;
import org.slipway.model.scenario.Input;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("org.slipway");
    private static final List<String> LAYERS = List.of(
            "model.message",
            "model.time",
            "model.cluster",
            "model.workload",
            "model.policy",
            "model.scenario",
            "model.schedulers",
            "model.engine",
            "model.explain",
            "model.study",
            "model.io",
            "model.report",
            "model.lesson",
            "model.api",
            "views",
            "app");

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
    void theEngineSeesNoObservationPresetOrClock() {
        noClasses()
                .that()
                .resideInAPackage("..model.engine..")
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
