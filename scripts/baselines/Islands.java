import dev.trueodds.model.*;

/** A chance for each state, and an enum: rocks, scissors and papers meet until one kind is left. */
record Islands(@Range(min = 1, max = 300) int each) implements Model<Islands.Folk> {
  enum Season {
    DRY,
    WET
  }

  record Folk(int rocks, int scissors, int papers, Season season) {}

  @Override
  public Folk start(Play play) {
    return new Folk(each, each, each, Season.DRY);
  }

  @Override
  public Folk step(Folk f, Play play) {
    if (f.rocks == 0 || f.scissors == 0 || f.papers == 0) {
      return play.end(f.papers == 0);
    }
    Season next = f.season == Season.DRY ? Season.WET : Season.DRY;
    long rocks = f.season == Season.DRY ? f.rocks : 2L * f.rocks;
    return switch (play.weighted(
        rocks * f.scissors, (long) f.scissors * f.papers, rocks * f.papers)) {
      case 0 -> new Folk(f.rocks, f.scissors - 1, f.papers, next);
      case 1 -> new Folk(f.rocks, f.scissors, f.papers - 1, next);
      default -> new Folk(f.rocks - 1, f.scissors, f.papers, next);
    };
  }
}
