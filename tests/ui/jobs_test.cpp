#include "tests/ui/test_window.h"

using namespace framemill;

class JobsTest : public QObject {
    Q_OBJECT
private slots:
    void opensOnTheJobs() {
        TestWindow app;
        QVERIFY(app.find<QAbstractButton>("showJobs")->isChecked());
        app.review("jobs-empty");
    }
};
FRAMEMILL_TEST(JobsTest)
#include "jobs_test.moc"
