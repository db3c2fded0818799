//! 04: written tests.

codes! {
    BAD_STATEMENT "E0401" "A line of a test that is not understood" {
        what: "Each line of a test is a set-up, an action, an answer or a check, in the forms of `docs/testing.md`.",
        why: "A test with a line that means nothing would prove nothing, so it is not run.",
        example: "test A hand starts empty\n  assert you have 0 cards in hand\n",
    }
    TEST_FAILED "E0402" "A test that fails" {
        what: "A check was false, an action was not legal, or a decision was left open.",
        why: "Either the card does not do what you meant, or the test does not follow the rules. The report shows the \
              board and the open decision at that line.",
        example: "test A hand starts empty\n  expect you have 1 card in hand\n",
    }
}
