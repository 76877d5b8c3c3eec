package dev.orderproducer.check;

import java.util.Arrays;

/** What the check decided for each row. A later read follows it, and judges no row again. */
public final class RowRoles {
  /** What becomes of a row. */
  public enum Role {
    /** It is no good order, and is set aside. */
    BAD,
    /** A checkpoint covers it. */
    COVERED,
    /** No checkpoint covers it yet, but the feed has sent its order. */
    SKIPPED,
    TO_SEND
  }

  private static final Role[] ROLES = Role.values();

  /**
   * For each stretch of rows with one role: its first row, times the number of roles, plus the
   * role.
   */
  private long[] stretches = new long[4];

  private int stretchCount;
  private long rows;

  static RowRoles allCovered(long orders) {
    RowRoles roles = new RowRoles();
    roles.add(Role.COVERED);
    roles.rows = orders;
    return roles;
  }

  void add(Role role) {
    if (stretchCount == 0 || roleOf(stretchCount - 1) != role) {
      if (stretchCount == stretches.length) {
        stretches = Arrays.copyOf(stretches, stretchCount * 3 / 2);
      }
      stretches[stretchCount++] = rows * ROLES.length + Arrays.asList(ROLES).indexOf(role);
    }
    rows++;
  }

  long rows() {
    return rows;
  }

  /** For the stretch after the last one, this is the number of all rows. */
  long firstRowOf(int stretch) {
    return stretch == stretchCount ? rows : stretches[stretch] / ROLES.length;
  }

  Role roleOf(int stretch) {
    return ROLES[(int) (stretches[stretch] % ROLES.length)];
  }
}
