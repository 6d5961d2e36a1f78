#include "ui/shell/problem_report.h"

#include <QGuiApplication>
#include <QProcess>
#include <ranges>

#include "engine/base/os/process.h"
#include "engine/jobs/jobs.h"
#include "ui/base/text.h"

namespace framemill::ui {
namespace {

/// In a process of its own, which the GPU's trouble may crash and which lets go of the GPU afterwards.
std::string askDoctor(const std::filesystem::path& dataFolder) {
    constexpr int patienceMilliseconds = 120'000;
    QProcess doctor;
    doctor.setProcessChannelMode(QProcess::MergedChannels);
    doctor.start(fromPath(framemillProgram()), {"doctor", "--data-dir", fromPath(dataFolder)});
    const bool hasEnded =
        doctor.waitForFinished(patienceMilliseconds) && doctor.exitStatus() == QProcess::NormalExit;
    const std::string trouble =
        hasEnded ? "" : "`framemill doctor` did not finish: " + doctor.errorString().toStdString() + "\n";
    return doctor.readAll().toStdString() + trouble;
}

std::string describeLatestJobs(const std::filesystem::path& dataFolder) try {
    constexpr int mostJobs = 5, mostRecords = 20;
    jobs::JobStore store(dataFolder);
    std::string text;
    const std::vector<jobs::JobSummary> jobs = store.list();
    for (const jobs::JobSummary& job : jobs | std::views::take(mostJobs)) {
        text += "\nJob " + job.id + ": " + std::string(jobs::nameOf(job.state)) + ", " + job.device + "\n";
        for (const jobs::LogRecord& record : store.logsOf(job.id, jobs::Severity::Warning, mostRecords))
            text += "  " + record.cause + ": " + record.message + "\n";
    }
    return text;
} catch (const Error& error) {
    return std::string("\nThe jobs cannot be read: ") + error.what() + "\n";
}

}  // namespace

void saveProblemReport(const std::filesystem::path& dataFolder, const std::filesystem::path& file) {
    const QString window = QString("Qt %1 on %2\n").arg(qVersion(), QGuiApplication::platformName());
    replaceFile(file, askDoctor(dataFolder) + window.toStdString() + describeLatestJobs(dataFolder));
}

}  // namespace framemill::ui
