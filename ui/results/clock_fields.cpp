#include "ui/results/clock_fields.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QSignalBlocker>
#include <set>

#include "engine/results/browse/result_index.h"
#include "engine/results/camera_times.h"
#include "engine/results/objects/setup.h"
#include "ui/base/messages.h"
#include "ui/base/text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/label.h"

namespace framemill::ui {

ClockFields::ClockFields()
    : m_camera(new QComboBox),
      m_setting(new QLineEdit),
      m_summary((new Label({}, TextStyle::Caption, Token::Muted))->wrapped()) {
    m_camera->setObjectName("clockCamera");
    m_camera->setAccessibleName(tr("Folder or file of the camera"));
    m_camera->setEditable(true);
    m_camera->setInsertPolicy(QComboBox::NoInsert);
    m_camera->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_camera->addItem(tr("All cameras"));
    m_setting->setObjectName("clockSetting");
    m_setting->setAccessibleName(tr("True start, or shift"));
    m_setting->setPlaceholderText(m_setting->accessibleName());
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(spacing::small);
    grid->addWidget(m_camera, 0, 0);
    grid->addWidget(m_setting, 0, 1);
    grid->addWidget(m_summary, 1, 0, 1, 2);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);

    connect(m_camera, &QComboBox::currentTextChanged, this, &ClockFields::showSetting);
    connect(m_setting, &QLineEdit::editingFinished, this, [this] {
        if (m_isChanged) emit edited();
    });
    connect(m_setting, &QLineEdit::textChanged, this, [this](const QString& text) {
        m_isChanged = true;
        if (text.trimmed().isEmpty())
            m_clocks.erase(camera());
        else
            m_clocks[camera()] = text.toStdString();
        summarise();
    });
    summarise();
}

void ClockFields::offer(const results::ResultIndex& index) {
    const bool isOtherJob = m_outputFolder != index.results->outputFolder();
    if (!isOtherJob && m_inputs == index.inputs.size()) return;
    m_outputFolder = index.results->outputFolder();
    m_inputs = index.inputs.size();
    if (isOtherJob) {
        m_camera->setCurrentIndex(0);
        m_camera->setEditText(m_camera->itemText(0));
        while (m_camera->count() > 1) m_camera->removeItem(m_camera->count() - 1);
        summarise();
    }
    constexpr size_t mostFolders = 500;
    std::set<std::string_view> folders;
    for (const auto& input : index.inputs)
        if (const size_t slash = input->name().rfind('/');
            slash != std::string::npos && folders.size() < mostFolders)
            folders.insert(std::string_view(input->name()).substr(0, slash));
    for (const std::string_view folder : folders)
        if (m_camera->findText(toQString(folder)) < 0) m_camera->addItem(toQString(folder));
}

void ClockFields::load(std::shared_ptr<const results::ResultSet> rows) {
    m_rows = std::move(rows);
    m_isChanged = false;
    m_loading.start(
        [folder = m_rows->outputFolder()](const Caller&) {
            return results::objects::readSetup(folder).clocks;
        },
        [this](std::map<std::string, std::string> clocks) {
            // What was typed meanwhile goes first.
            if (m_isChanged)
                m_clocks.merge(clocks);
            else
                m_clocks = std::move(clocks);
            showSetting();
        },
        [this](const Trouble& trouble) { m_summary->setText(translatedMessage(trouble.message)); });
    m_clocks.clear();
    showSetting();
}

void ClockFields::store(const std::function<void()>& then) {
    if (!m_isChanged) return then();
    m_storing.request(
        [rows = m_rows, clocks = m_clocks](const std::stop_token&) {
            results::checkClocks(clocks, *rows);
            results::objects::Setup setup = results::objects::readSetup(rows->outputFolder());
            setup.clocks = clocks;
            results::objects::writeSetup(rows->outputFolder(), setup);
            return clocks;
        },
        [this, then](const std::map<std::string, std::string>& stored) {
            m_isChanged = stored != m_clocks;
            then();
        },
        [this](const Trouble& trouble) {
            m_summary->setColor(Token::Danger);
            m_summary->setText(translatedMessage(trouble.message));
        });
}

void ClockFields::showSetting() {
    const auto found = m_clocks.find(camera());
    const QSignalBlocker blocker(m_setting);
    m_setting->setText(found == m_clocks.end() ? QString() : toQString(found->second));
    summarise();
}

std::string ClockFields::camera() const {
    const QString text = m_camera->currentText();
    return text == m_camera->itemText(0) ? "" : text.toStdString();
}

void ClockFields::summarise() {
    QStringList parts;
    for (const auto& [path, setting] : m_clocks)
        parts << (path.empty() ? m_camera->itemText(0) : toQString(path)) + ": " + toQString(setting);
    const QString hint =
        tr("If a camera’s clock was wrong, give the time at which it began "
           "(2024-05-01 08:00:00), or what to add (+9h, -1h30m).");
    m_summary->setColor(Token::Muted);
    m_summary->setText(parts.empty() ? hint : hint + '\n' + parts.join("; "));
}

}  // namespace framemill::ui
