package dev.orderproducer;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.producer.Producer;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String ROOT = "dev.orderproducer.";

  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.orderproducer");

  /** Every package may import these. */
  private static final List<String> BASE =
      List.of("lifecycle", "json", "order", "problem", "wording");

  /** What else each may import, with its subpackages. */
  private static final Map<String, Set<String>> MAY_IMPORT =
      Map.ofEntries(
          Map.entry(
              "cli",
              Set.of(
                  "report",
                  "publish",
                  "inspect",
                  "job",
                  "store",
                  "ledger",
                  "diagnose",
                  "kafka",
                  "settings",
                  "schema",
                  "input")),
          Map.entry(
              "report",
              Set.of(
                  "publish",
                  "plan",
                  "inspect",
                  "check",
                  "job",
                  "store",
                  "ledger",
                  "kafka",
                  "settings")),
          Map.entry(
              "publish",
              Set.of(
                  "upgrade",
                  "plan",
                  "guard",
                  "check",
                  "job",
                  "schema",
                  "store",
                  "ledger",
                  "diagnose",
                  "kafka",
                  "settings")),
          Map.entry("upgrade", Set.of("store", "ledger", "input", "kafka")),
          Map.entry("plan", Set.of("guard", "check", "job", "schema", "store", "ledger", "kafka")),
          Map.entry("guard", Set.of("check", "job", "schema", "ledger", "kafka", "settings")),
          Map.entry("check", Set.of("job", "schema", "ledger", "kafka")),
          Map.entry("job", Set.of("schema", "ledger")),
          Map.entry("schema", Set.of("ledger", "settings")),
          Map.entry("inspect", Set.of("store", "ledger", "kafka", "settings")),
          Map.entry("store", Set.of("ledger", "kafka")),
          Map.entry("ledger", Set.of()),
          Map.entry("diagnose", Set.of("kafka", "settings")),
          Map.entry("kafka", Set.of("settings")),
          Map.entry("settings", Set.of()),
          Map.entry("input", Set.of()),
          Map.entry("order", Set.of()),
          Map.entry("problem", Set.of()),
          Map.entry("json", Set.of()),
          Map.entry("wording", Set.of()),
          Map.entry("lifecycle", Set.of()));

  private static String topPackage(String name) {
    return name.substring(ROOT.length()).replaceFirst("\\..*", "");
  }

  @Test
  void importsGoOneWay() {
    slices().matching(ROOT + "(*)..").should().beFreeOfCycles().check(SOURCE);
  }

  @Test
  void packagesImportOnlyWhatTheTableAllows() {
    assertThat(SOURCE).isNotEmpty();
    for (JavaClass type : SOURCE) {
      String own = topPackage(type.getPackageName());
      List<String> imported =
          type.getDirectDependenciesFromSelf().stream()
              .map(dependency -> dependency.getTargetClass().getPackageName())
              .filter(name -> name.startsWith(ROOT))
              .map(ArchitectureTest::topPackage)
              .filter(name -> !name.equals(own) && !BASE.contains(name))
              .toList();
      assertThat(MAY_IMPORT).containsKey(own);
      assertThat(imported).as(type.getName()).isSubsetOf(MAY_IMPORT.get(own));
    }
  }

  @Test
  void onlyRunKnowsEarlierReleases() {
    assertThat(SOURCE)
        .filteredOn(type -> !topPackage(type.getPackageName()).equals("upgrade"))
        .filteredOn(
            type ->
                type.getDirectDependenciesFromSelf().stream()
                    .anyMatch(
                        other -> other.getTargetClass().getPackageName().equals(ROOT + "upgrade")))
        .map(JavaClass::getSimpleName)
        .containsExactly("Run");
  }

  @Test
  void formatsOrdersAndTheLedgerKnowNothingOfKafka() {
    noClasses()
        .that()
        .resideInAnyPackage(
            ROOT + "input..", ROOT + "order", ROOT + "ledger", ROOT + "lifecycle", ROOT + "json")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.kafka..")
        .check(SOURCE);
  }

  @Test
  void oneClassCallsTheTransactionApi() {
    Set<String> callers = new HashSet<>();
    for (JavaClass type : SOURCE) {
      type.getAccessesFromSelf().stream()
          .filter(access -> access.getTargetOwner().isAssignableTo(Producer.class))
          .filter(access -> !access.getName().equals("<init>"))
          .forEach(access -> callers.add(type.getSimpleName()));
    }
    assertThat(callers).containsExactly("DeadlineProducer");
  }
}
