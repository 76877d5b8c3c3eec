package dev.orderproducer.check;

import java.nio.ByteBuffer;
import java.util.List;

/** What the check decided for each row. A later read follows it, and judges no row again. */
public final class RowRoles {
  /** What becomes of a row. */
  public enum Role {
    /** It is no good order, and is set aside. */
    BAD,
    /** A checkpoint covers it. */
    COVERED,
    /** No checkpoint covers it, but the feed has sent its order. */
    SKIPPED,
    TO_SEND,
    /** It is to be sent, and replaces a value that the feed has sent for its key. */
    TO_UPDATE;

    public boolean isSent() {
      return this == TO_SEND || this == TO_UPDATE;
    }
  }

  private static final List<Role> ROLES = List.of(Role.values());
  private static final int MAX_LENGTH = 10_000;

  /**
   * Each stretch of rows with one role takes two bytes: its length times the number of roles, plus
   * the role. So they stay small even where the role changes with every row.
   */
  private ByteBuffer stretches = ByteBuffer.allocate(32);

  // The last stretch is still open.
  private Role lastRole = Role.BAD;
  private long lastLength;

  private long rows;

  static RowRoles all(Role role, long orders) {
    RowRoles roles = new RowRoles();
    roles.lastRole = role;
    roles.lastLength = orders;
    roles.rows = orders;
    return roles;
  }

  void add(Role role) {
    if (role != lastRole) {
      closeStretch();
      lastRole = role;
      lastLength = 0;
    }
    lastLength++;
    rows++;
  }

  private void closeStretch() {
    for (long left = lastLength; left > 0; left -= MAX_LENGTH) {
      if (!stretches.hasRemaining()) {
        stretches = ByteBuffer.allocate(stretches.capacity() / 4 * 6).put(stretches.flip());
      }
      stretches.putChar(
          (char) (Math.min(left, MAX_LENGTH) * ROLES.size() + ROLES.indexOf(lastRole)));
    }
  }

  long rows() {
    return rows;
  }

  /** How many of the first orders that are sent replace an earlier value. */
  public long updatesAmongFirst(long sent) {
    long updates = 0;
    Cursor cursor = new Cursor();
    for (long left = sent; left > 0 && !cursor.isInLastStretch; ) {
      cursor.toNextStretch();
      long counted = cursor.role.isSent() ? Math.min(left, cursor.rowsLeft) : 0;
      updates += cursor.role == Role.TO_UPDATE ? counted : 0;
      left -= counted;
    }
    return updates;
  }

  /** Gives the roles one after another. It must not be asked for more than there are. */
  final class Cursor {
    private final ByteBuffer unread = stretches.duplicate().flip();
    private Role role = Role.BAD;
    private long rowsLeft;
    private boolean isInLastStretch;

    Role next() {
      while (rowsLeft == 0) {
        toNextStretch();
      }
      rowsLeft--;
      return role;
    }

    private void toNextStretch() {
      if (unread.hasRemaining()) {
        int stretch = unread.getChar();
        role = ROLES.get(stretch % ROLES.size());
        rowsLeft = stretch / ROLES.size();
      } else {
        role = lastRole;
        rowsLeft = lastLength;
        isInLastStretch = true;
      }
    }
  }
}
