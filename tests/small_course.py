"""A small course with each kind of exercise that a student's tools treat in its own way."""

RUBRIC = "Two points for naming the lost degree of freedom."
ANSWER = 8675309

COURSE = {
    "course.toml": "",
    "exercises/spread.toml": """
        title = "Spread"
        exercises = ["variance", "magic", "why"]
        data = ["heights.csv"]
        points = { variance = 6 }
        """,
    "exercises/heights.csv": "170\n182\n",
    "exercises/models.toml": 'exercises = ["Mean"]',
    "exercises/variance.py": r'''
        r"""Sample variance

        Write `variance(x)`: $\frac{1}{n-1} \sum_i (x_i - \bar x)^2$.
        """
        import numpy as np
        from grader import Exercise, expect

        def variance(x):
            centred = x - np.mean(x)
            return float(centred @ centred / (len(x) - 1))

        exercise = Exercise(variance, cases=12, forbid=["statistics"])
        exercise.example(np.array([1.0, 3.0]))

        @exercise.inputs
        def inputs(draw):
            return (draw.array(draw.count(3, 9)),)

        exercise.matches("The value is right", points=2)

        @exercise.check(points=1)
        def positive(got):
            """It is not negative"""
            expect(got >= 0, "It is negative.")

        @exercise.mistake
        def divides_by_n(x):
            """You divide by n."""
            return float(np.sum((x - np.mean(x)) ** 2) / len(x))

        @exercise.solution
        def by_pairs(x):
            return sum((a - b) ** 2 for a in x for b in x) / (2 * len(x) * (len(x) - 1))
        ''',
    "exercises/magic.py": f'''
        """A number

        Set `magic`.
        """
        from grader import Exercise, expect

        exercise = Exercise({ANSWER})

        @exercise.check(points=1)
        def is_it(got):
            """It is the number"""
            expect(got == {ANSWER}, "It is not.")

        @exercise.mistake
        def one_more():
            """You are one above {ANSWER}."""
            return {ANSWER} + 1
        ''',
    "exercises/why.py": f'''
        """Why n - 1

        Explain.
        """
        from grader import Question

        exercise = Question(points=2, rubric="{RUBRIC}")
        ''',
    "exercises/Mean.py": '''
        """A model

        Write `Mean`, with `fit(y)` and `predict()`.
        """
        from grader import Exercise

        class Mean:
            def fit(self, y):
                self.level = y.mean()

            def predict(self):
                return self.level

        exercise = Exercise(Mean, cases=8)

        @exercise.inputs
        def inputs(draw):
            return (draw.array(draw.count(2, 5)),)

        @exercise.calls
        def fit_and_predict(Model, y):
            model = Model()
            model.fit(y)
            return model.predict()

        exercise.matches("It predicts the mean", points=1)
        ''',
}

RIGHT = "import numpy as np\n\ndef variance(x):\n    return np.var(x, ddof=1)\n"
WRONG = RIGHT.replace(", ddof=1", "")
